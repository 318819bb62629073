// Everything about the table that is not the next move.

import { forgetTable, recall, request, url } from "../common/api.js";
import { h } from "../common/dom.js";
import { downloadButton } from "../common/files.js";
import { msg } from "../common/messages.js";
import { button } from "../common/parts.js";
import { rulebook } from "../common/rulebook.js";
import { offerButton, openOffer } from "./forms.js";
import { openSafety } from "./safety.js";
import { seatList } from "./seats.js";
import {
  linkTo,
  openInvitation,
  openSeatLink,
  openSharingDevice,
  openWatching,
  shareable,
} from "./sharing.js";
import { soundIsOn, switchSound } from "./sound.js";

/** @import { Child, Table } from "../common/types" */

const PAPER = /-(US|CA|MX|PH)$/.test(navigator.language) ? "letter" : "a4";
const OWN = ["rename", "erase_words", "leave"];
const MANAGING = [
  "hand_over_seat",
  "reissue_seat",
  "add_stand_in",
  "remove_seat",
  "lock",
  "unlock",
  "change_links",
];

/** @param {Table} table */
export function openMenu(table) {
  table.open("The table", () => {
    const { you, host } = table.view;
    const hostKey = you === host && recall(`host key ${table.id}`, sessionStorage);
    /** @param {string} kind */
    const asking = (kind) => {
      const offer = table.offer(kind);
      return offer && button(offer.label, () => openOffer(table, offer), { key: kind });
    };
    return [
      seatList(table),
      group(
        "Play",
        offerButton(table, table.offer("undo"), { class: "undo" }),
        button("Rules", () => openRules(table)),
        you && button("Lines and veils", () => openSafety(table)),
        button(`Sound is ${soundIsOn() ? "on" : "off"}`, () => (switchSound(), table.redraw()), {
          "aria-pressed": soundIsOn(),
        }),
        button("Keepsakes and handouts", () =>
          table.open("Keepsakes and handouts", () => downloads(table)),
        ),
      ),
      you && [
        group(
          "Bring people in",
          button("Invite a player", () => openInvitation(table)),
          button("Add a player on this device", () => openSharingDevice(table)),
          button("Watchers and a shared screen", () => openWatching(table)),
        ),
        group(
          "Your seat",
          button("Move to another device", () => openSeatLink(table, you)),
          hostKey && button("Save your host key", () => openHostKey(table, hostKey)),
          OWN.map(asking),
          button("Forget this table on this device", () =>
            confirmLeaving(
              table,
              "/keys",
              "Forget this table",
              "Your seat stays, but this device will no longer open it. Move it to another device first, or you will need it reissued.",
            ),
          ),
        ),
        group(
          "Look after the table",
          MANAGING.map(asking),
          you === host &&
            button("Delete the table", () =>
              confirmLeaving(
                table,
                "",
                "Delete the table",
                "The game and its journal are deleted for everyone, for good. Save a keepsake first if you want one.",
              ),
            ),
        ),
      ],
      h("p", null, h("a", { href: url("") }, "Front page")),
    ];
  });
}

/** @param {Table} table */
export function openRules(table) {
  return table.attempt(async () => {
    const book = await table.request("rules");
    table.open("Rules", () => rulebook(book, "h3"));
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
  return [
    h("h3", null, msg("Keep this game")),
    keepsakes(table),
    h("h3", null, msg("Print the handouts")),
    h(
      "div.row",
      null,
      downloadButton(table.route("handouts?paper=a4"), msg("A4")),
      downloadButton(table.route("handouts?paper=letter"), msg("Letter")),
    ),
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

/**
 * @param {Table} table
 * @param {string} key
 */
function openHostKey(table, key) {
  table.open("Your host key", () => [
    h(
      "p",
      null,
      "Keep this link somewhere private. If you lose this device, it gives you your seat back and cuts the old one off. It is shown only in the tab that made the table.",
    ),
    shareable(table, "Host key", linkTo(table, `#seat=${key}`)),
  ]);
}

/**
 * @param {Table} table
 * @param {string} route what to delete
 * @param {string} title
 * @param {string} warning
 */
function confirmLeaving(table, route, title, warning) {
  const go = () =>
    table.attempt(() =>
      request(table.path + route, undefined, "DELETE").then(() => {
        forgetTable(table.id);
        location.assign(url(""));
      }),
    );
  table.open(title, () => [h("p", null, warning), button(title, go, { class: "grave" })]);
}
