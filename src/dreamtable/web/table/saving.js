// Saving the whole table as a file, which takes everyone's leave.

import { h } from "../common/dom.js";
import { downloadButton } from "../common/files.js";
import { listed, msg } from "../common/messages.js";
import { button, form } from "../common/parts.js";

/** @import { Table } from "../common/types" */

/** @param {Table} table */
export function savingButton(table) {
  const { you, host, owner } = table.view;
  return (you === host || you === owner) && button(msg("Save as a file"), () => openSaving(table));
}

/** @param {Table} table */
function openSaving(table) {
  /** @type {{ ready: boolean, left_out: string[] } | undefined} */
  let saving;
  let heard = -1;
  const ask = async () => {
    await table.request("saving", {});
    if (table.view.question) table.close();
  };
  table.open(msg("Save as a file"), () => {
    const latest = table.link.journal.filter(({ kind }) => kind === "table").at(-1)?.n ?? 0;
    if (latest !== heard) {
      heard = latest;
      table.attempt(async () => ((saving = await table.request("saving")), table.redraw()));
    }
    return [
      h(
        "p",
        null,
        msg(
          "The file holds the whole table, with its packs, pictures and drafts. Open it from the front page of any Dreamtable, and the others come back with their return words.",
        ),
      ),
      saving?.ready
        ? [
            h("p", null, h("b", null, msg("It is ready, as the table stood at the last answer."))),
            saving.left_out.length > 0 &&
              h(
                "p",
                null,
                msg("It leaves out the whispers and notes of {names}.", {
                  names: listed(saving.left_out),
                }),
              ),
            downloadButton(table.route("file"), msg("Download the file"), { class: "primary" }),
            h("p.hint", null, msg("Whoever has it can read its secrets. Keep it to yourself.")),
            form({}, ask, h("button.quiet", null, msg("Play has gone on: ask again"))),
          ]
        : saving && [
            h(
              "p",
              null,
              msg(
                "It also holds everyone's secrets, whispers and notes, so they are asked first. You can go ahead without someone who is away, and their private words are left out.",
              ),
            ),
            form({}, ask, h("button.primary", null, msg("Ask the table"))),
          ],
    ];
  });
}

/**
 * The sheet opens again for whoever asked, once the table has agreed.
 * @param {Table} table
 */
export function noticeLeave(table) {
  const { you, saver } = table.view;
  if (you && saver === you && table.local.saver === null && !table.sheet)
    setTimeout(() => openSaving(table));
  table.local.saver = saver;
}
