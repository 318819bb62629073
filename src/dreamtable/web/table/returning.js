// Getting one's own seat back on a device that does not hold it: by its words, or by asking.

import { enter, newId, recall, Refusal, remember, request, url } from "../common/api.js";
import { h, show } from "../common/dom.js";
import { listed, msg } from "../common/messages.js";
import { button, form } from "../common/parts.js";
import { waitingFor } from "./seats.js";
import { arrived } from "./words.js";

/**
 * @import { Child } from "../common/types"
 * @typedef {{ invite: string, members: Record<string, string> }} Invited
 * @typedef {{ invite: string, seat: string, id: string }} Asked
 */

const POLL = 1500;

/**
 * A page with every way back that is open. It settles once this device holds a seat.
 * @param {string} id the table's
 * @param {string} title
 * @param {Child} why
 * @param {{ invited?: Invited, back?: () => void }} [more] asking the table takes an invite
 * @returns {Promise<void>}
 */
export function comeBack(id, title, why, { invited, back } = {}) {
  return new Promise((resolve) => {
    /** @param {FormData} data */
    async function byWords(data) {
      const words = String(data.get("words"));
      arrived(id, (await enter(`api/tables/${id}/returns`, { words })).seat, words);
      remember(`asking ${id}`, null);
      resolve();
    }

    /** @param {Asked} asked */
    function ask(asked) {
      remember(`asking ${id}`, asked);
      awaitAnswer(id, asked, () => draw()).then(resolve, (error) => draw(error.message));
    }

    function draw(problem = "") {
      show(
        h(
          "main.leaf",
          { key: "back" },
          h("h1", null, title),
          why && h("div.stack", null, why),
          problem && h("p.problem", { role: "alert" }, problem),
          form(
            { key: "return-words" },
            byWords,
            h("label.field", null, h("span", null, msg("Your return words")), wordsBox()),
            h("button.primary", null, msg("Open my seat")),
          ),
          invited ? asking(invited, ask) : h("p.hint", null, noWords()),
          h(
            "div.row",
            null,
            back
              ? button(msg("Back"), back, { class: "quiet" })
              : h("a.button.quiet", { href: url("") }, msg("Go to the front page")),
          ),
        ),
      );
    }

    const earlier = invited && recall(`asking ${id}`);
    if (earlier) ask(earlier);
    else draw();
  });
}

function wordsBox() {
  const plain = { autocapitalize: "none", spellcheck: "false", maxlength: 200 };
  return h("input", { name: "words", required: true, placeholder: msg("five words"), ...plain });
}

function noWords() {
  return msg("No words? Get the invite from someone at the table, and ask them for your seat.");
}

/**
 * @param {Invited} invited
 * @param {(asked: Asked) => void} ask
 */
function asking({ invite, members }, ask) {
  const seats = Object.entries(members).map(([seat, name]) =>
    button(msg("I am {name}", { name }), () => ask({ invite, seat, id: newId() })),
  );
  return h(
    "section.stack",
    null,
    h("h2", null, msg("No words?")),
    h("p.hint", null, msg("Say who you are, and the others are asked to let you back in.")),
    h("div.row", null, seats),
  );
}

/**
 * The request outlives a reload, and is the same one each time that it is sent.
 * @param {string} id
 * @param {Asked} asked
 * @param {() => void} back
 */
async function awaitAnswer(id, asked, back) {
  // Left open, the request could still be agreed to, which would cut off the words and the device.
  let givenUp = false;
  let wake = () => {};
  const giveUp = () => ((givenUp = true), wake());
  for (;;) {
    try {
      const withdraw = givenUp;
      const answer = await request(`api/tables/${id}/requests`, {
        ...asked,
        remember: true,
        withdraw,
      });
      if (answer.seated) {
        remember(`asking ${id}`, null);
        return arrived(id, answer.seated.seat);
      }
      if (withdraw) break;
      show(waitingPage(answer, giveUp));
    } catch (error) {
      if (!(error instanceof Refusal && error.code === "offline")) {
        remember(`asking ${id}`, null);
        throw error;
      }
    }
    await new Promise((resolve) => setTimeout((wake = () => resolve(null)), POLL));
  }
  remember(`asking ${id}`, null);
  back();
  // They have gone back to the other ways in, so this one never settles.
  await new Promise(() => {});
}

/**
 * @param {{ number: string, waiting_for: string[], needed: number, afresh: boolean }} answer
 * @param {() => void} giveUp
 */
function waitingPage({ number, waiting_for, needed, afresh }, giveUp) {
  const waiting = waitingFor(listed(waiting_for), needed, waiting_for.length);
  return h(
    "main.leaf",
    { key: "waiting" },
    h("h1", null, msg("The table has been asked")),
    h("p", null, msg("Tell them this number, so that they know it is you.")),
    h("p.to-keep.number", null, number),
    h("p", { role: "status" }, waiting),
    afresh &&
      h(
        "p.note",
        null,
        msg(
          "Only one person can vouch for you, so your seat would come back without its secrets. Your return words would keep them.",
        ),
      ),
    h("div.row", null, button(msg("Use my return words instead"), giveUp)),
  );
}
