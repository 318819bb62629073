// `make web` writes view.d.ts from the game's views.

import type { DreamscapesPrivate, DreamscapesView, Screen } from "./view";

export type * from "./view";
export type {
  AgentClass as Playbook,
  AgentView as Agent,
  FindingView as Finding,
  FoeView as Figure,
  MissionView as Progress,
} from "./view";

/** A mission is null only in the lobby, which does not read it. */
type InMission<T extends { mission: unknown }> = Omit<T, "mission"> & {
  mission: NonNullable<T["mission"]>;
};

export type GmScreen = InMission<Screen>;
export type View = InMission<DreamscapesView> & {
  private: (Omit<DreamscapesPrivate, "screen"> & { screen: GmScreen | null }) | null;
};
export type Dream = import("../../../web/common/types").Table<View>;
