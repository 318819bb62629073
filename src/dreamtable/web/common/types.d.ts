// What a game's screen is given. `make web` writes wire.d.ts, the shapes that the server sends.

import type * as wire from "./wire";

export type { Choice, Field, Invites as Links, Offer, Snapshot, Summary, Update } from "./wire";

/** The browser numbers every line that it keeps. */
export type Entry = wire.Entry & { n: number };
export type TableView = wire.TableView & { you: string | null; waiting_on: string[] };

export type Values = Record<string, string | number | boolean>;

export interface Node {
  tag: string;
  props: Record<string, any>;
  children: (Node | string)[];
}
export type Child = Node | string | number | false | null | undefined | Child[];

export type Table<View = {}> = import("../table/table.js").Table<TableView & View>;

/** What `games/<id>/screen.js` exports. Each function draws from the table, and holds no rule. */
export interface Screen {
  /** The game's own part of the lobby, above the seats. */
  lobby(table: Table<any>): Child;
  /** Play and its ending, for a player or a watcher. */
  play(table: Table<any>): Child;
  /** The shared display: no secrets, no controls, read from three metres. */
  display(table: Table<any>): Child;
  /** Words for `<html data-frame>`, by which a game's styles can change the page round it. */
  frame?(table: Table<any>): string;
  /** Whether `play` shows nothing but what all may see, so that a shared phone's cover can wait. */
  forEveryone?(table: Table<any>): boolean;
  /** By post, controls for the end of the story. Without any, a due move gets a way to `play`. */
  atHand?(table: Table<any>): Child;
  /** Something to add to a journal line, such as its dice. */
  line?(entry: Entry): Child;
  /** Called after each drawing; `audio` is null while sound is off. */
  sound?(table: Table<any>, audio: AudioContext | null): void;
}
