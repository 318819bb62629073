// `make web` writes view.d.ts from the game's views.

import type { TearsPrivate, TearsView } from "./view";

export type * from "./view";

export type View = TearsView & { private: TearsPrivate | null };
export type Tears = import("../../../web/common/types").Table<View>;
