import type { Child } from "../common/types";
import type { Draft } from "./draft.js";

export type { Difficulty, Note, Shape, Verdict, Workshop } from "../common/wire";
export type { Child, Draft };
export type Path = (string | number)[];

/** A table of named things on the workshop's first page. */
export interface Shelf {
  key: string;
  /** The label of the button that adds one. */
  add: string;
  blank?: () => object;
  /** More ways to add one. */
  ways?: (draft: Draft) => Child;
  /** Its own page, in place of the one that the schema gives. */
  page?: (draft: Draft, path: Path, tab: string) => Child;
  /** The keys that its page shows before "More". */
  first?: string[];
  prints?: boolean;
}

/** What a game puts in the workshop. Keys that it does not name are there all the same. */
export interface Bench {
  game: string;
  shelves: Shelf[];
  /** The keys that are written on the first page itself. */
  first: string[];
  /** Whether those are shown as they will print. */
  prints?: boolean;
  opened?: (draft: Draft) => Promise<void>;
}
