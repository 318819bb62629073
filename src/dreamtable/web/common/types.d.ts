// The shapes that the server sends, and what a game's screen is given.

export interface Choice {
  value: string;
  label: string;
  hint?: string;
}

export interface Field {
  name: string;
  type: "choice" | "text" | "integer" | "boolean";
  label: string;
  required: boolean;
  choices?: Choice[];
  min?: number;
  max?: number;
  max_length?: number;
  multiline?: boolean;
  default?: string | number | boolean | null;
  hint?: string;
}

export interface Offer {
  id: string;
  kind: string;
  label: string;
  fields: Field[];
  group?: "turn" | "game" | "talk" | "safety" | "table";
  hint?: string;
  data?: any;
}

export type Values = Record<string, string | number | boolean>;

export interface Entry {
  n: number;
  kind: string;
  text: string;
  seat?: string;
  name?: string;
  private?: boolean;
  struck?: boolean;
  data?: any;
}

export interface TableView {
  game: string;
  title: string;
  stage: "lobby" | "playing" | "ended";
  host: string;
  gm: string | null;
  you: string | null;
  seats: { id: string; name: string; stand_in: boolean; vacant: boolean }[];
  names: Record<string, string>;
  options: Record<string, string>;
  settings: Record<string, string>;
  locked: boolean;
  paused: boolean;
  boundaries: { kind: string; text: string }[];
  question: { text: string; asked: string[] } | null;
  reissued: string[];
  waiting_on: string[];
}

export interface Links {
  invite: string;
  code: string;
  watch: string;
  base: string | null;
}

export interface Summary {
  table: string;
  game: string;
  title: string;
  stage: TableView["stage"];
  players: string[];
  content_note: string;
  closed: string | null;
  you: string[];
  your_turn: boolean;
}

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
  /** Something to add to a journal line, such as its dice. */
  line?(entry: Entry): Child;
  /** Called after each drawing; `audio` is null while sound is off. */
  sound?(table: Table<any>, audio: AudioContext | null): void;
}
