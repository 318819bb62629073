// Everything about the table that is not the next move.

import { url } from "../common/api.js";
import { h } from "../common/dom.js";
import { downloadButton } from "../common/files.js";
import { languagePicker } from "../common/language.js";
import { msg } from "../common/messages.js";
import { button } from "../common/parts.js";
import { rulebook } from "../common/rulebook.js";
import { openOffer } from "./forms.js";
import { openNotices } from "./notices.js";
import { openDeleting, openForgetting } from "./parting.js";
import { openShowing } from "./pictures.js";
import { openSafety } from "./safety.js";
import { savingButton } from "./saving.js";
import { seatList } from "./seats.js";
import { openInvitation, openSeatLink, openSharingDevice, openWatching } from "./sharing.js";
import { soundIsOn, switchSound } from "./sound.js";
import { openWords } from "./words.js";

/** @import { Child, Table } from "../common/types" */

export const PAPER = /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4";
const OWN = ["rename", "erase_words", "leave"];
const MANAGING = [
  "hand_over_seat",
  "take_over",
  "take_back_hosting",
  "reissue_seat",
  "add_stand_in",
  "remove_seat",
  "erase_guest_words",
  "lock",
  "unlock",
  "change_links",
  "name_table",
  "pass_hosting",
];

/** @param {Table} table */
export function openMenu(table) {
  table.open(msg("The table"), () => {
    const { you, owner } = table.view;
    const undo = table.offer("undo");
    /** @param {string} kind */
    const asking = (kind) => {
      const offer = table.offer(kind);
      return offer && button(offer.label, () => openOffer(table, offer), { key: kind });
    };
    return [
      seatList(table),
      group(
        msg("Play"),
        // Left open, the menu would hide what came back, and offer the move before it.
        undo &&
          button(undo.label, () => (table.close(), table.act(undo)), {
            class: "undo",
            busy: table.busy(undo),
          }),
        button(msg("Rules"), () => openRules(table)),
        workshopLink(table),
        table.view.stage === "ended" && asking("set_options"),
        you && button(msg("Lines and veils"), () => openSafety(table)),
        you && button(msg("Show a picture"), () => openShowing(table)),
        asking("withdraw_picture"),
        button(
          soundIsOn() ? msg("Sound is on") : msg("Sound is off"),
          () => (switchSound(), table.redraw()),
          {
            "aria-pressed": soundIsOn(),
          },
        ),
        button(msg("Keepsakes and handouts"), () =>
          table.open(msg("Keepsakes and handouts"), () => downloads(table)),
        ),
      ),
      you && [
        group(
          msg("Bring people in"),
          button(msg("Invite a player"), () => openInvitation(table)),
          button(msg("Add a player on this device"), () => openSharingDevice(table)),
          button(msg("Watchers and a shared screen"), () => openWatching(table)),
        ),
        group(
          msg("Your seat"),
          button(msg("Notices"), () => openNotices(table)),
          button(msg("Move to another device"), () => openSeatLink(table, you)),
          button(msg("Your return words"), () => openWords(table)),
          OWN.map(asking),
          button(msg("Forget this seat on this device"), () => openForgetting(table)),
        ),
        group(
          msg("Look after the table"),
          MANAGING.map(asking),
          savingButton(table),
          you === owner && button(msg("Delete the table"), () => openDeleting(table)),
        ),
      ],
      languagePicker(),
      h("p", null, h("a", { href: url("") }, msg("Front page"))),
    ];
  });
}

/** @param {Table} table */
export function workshopLink({ view, id }) {
  const href = url(`workshop/${id}?seat=${view.you}`);
  return view.you === view.host && h("a.button", { href }, msg("Write your own: the workshop"));
}

/** @param {Table} table */
export function openRules(table) {
  return table.attempt(async () => {
    const book = await table.request("rules");
    table.open(msg("Rules"), () => rulebook(book, "h3"));
  });
}

/**
 * Buttons to save the game. The obvious ones give no secret away.
 * @param {Table} table
 */
export function keepsakes(table) {
  const formats = {
    pdf: msg("PDF"),
    html: msg("Web page"),
    md: msg("Markdown"),
    json: msg("JSON"),
  };
  /** @param {string} seat */
  const copies = (seat) =>
    h(
      "div.row",
      null,
      Object.entries(formats).map(([format, label]) =>
        downloadButton(`${table.path}/export?format=${format}&paper=${PAPER}&seat=${seat}`, label),
      ),
    );
  const { you } = table.view;
  const secrets = msg(
    "It also holds what only you were shown, such as your whispers. Keep it to yourself.",
  );
  return [
    h("p.hint", null, msg("This copy is for sharing: it holds only what everyone saw.")),
    copies("watch"),
    you &&
      h(
        "details",
        null,
        h("summary", null, msg("A private copy")),
        h("div.stack", null, h("p.hint", null, secrets), copies(you)),
      ),
  ];
}

/** @param {Table} table */
function downloads(table) {
  const { you, gm } = table.view;
  const onPaper = (/** @type {string} */ title, part = "") => [
    h("h3", null, title),
    h(
      "div.row",
      { role: "group", "aria-label": title },
      downloadButton(table.route(`handouts?${part}paper=a4`), msg("A4")),
      downloadButton(table.route(`handouts?${part}paper=letter`), msg("Letter")),
    ),
  ];
  return [
    h("h3", null, msg("Keep this game")),
    keepsakes(table),
    onPaper(msg("Print the handouts")),
    you && you === gm && onPaper(msg("Print blank playbooks"), "part=blank&"),
  ];
}

/**
 * @param {string} title
 * @param {Child[]} items
 */
function group(title, ...items) {
  const list = h("div.menu", null, items);
  return list.children.length > 0 && h("section", { key: title }, h("h3.tag", null, title), list);
}
