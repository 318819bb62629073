// The shapes of games/dreamscapes/view.py, as far as the screen reads them.
// What comes from a pack leaves out any key that has its default.

export interface Bands {
  resting: number;
  low: number;
  high: number;
  maximum: number;
}
export interface Step {
  rate: number;
  beats: number;
  cause: string;
  outcome?: string;
  again?: boolean;
}
export interface Check {
  kind: string;
  what?: string;
  manner?: string;
  dice?: string;
  target?: string;
}
export interface Call {
  what: string;
  purpose: string;
  manner?: string;
}

export interface Agent {
  id: string;
  seat: string;
  name: string;
  file: { class: string; age: number; advances: string[]; missions: number };
  stats: {
    bands: Bands;
    max_hp: number;
    to_hit: number;
    defence: number;
    damage: string;
    uses: number;
    scores: Record<string, number>;
    abilities: Record<string, string>;
  };
  heart_rate: number;
  hp: number;
  uses: number;
  status: "active" | "crisis" | "arrest" | "ejected";
  crises: number;
  conditions: string[];
  items: string[];
  trace: Step[];
  pending: { check: Check; faces: number[]; result: number; outcome?: string } | null;
  hit: string;
  call: Call | null;
  acted: boolean;
  follow_through: boolean;
  may_rest: boolean;
}

export interface Named {
  name: string;
  text: string;
}

export interface Playbook {
  name: string;
  role: string;
  to_hit: number;
  defence: number;
  hp: number;
  damage: string;
  weapon: string;
  equipment: string[];
  abilities: Record<string, Named & { optional?: true }>;
  advances: Record<string, Named>;
  ready_made?: Record<string, Named>;
  use_names?: [string, string];
}

export interface Figure {
  id: string;
  name: string;
  group: string;
  look: string;
  tell: string;
  hostile: boolean;
  status: "standing" | "dropped" | "gone";
  wounds: number;
}

export interface Progress {
  number: number;
  title: string;
  dreamer: string;
  orders: string;
  law: string;
  target: string;
  clock: number;
  clock_length: number;
  omen: string;
  place: string;
  steps: number;
  scene_title: string;
  scene: string;
  places: { id: string; name: string; visited: boolean }[];
  findings: { kind: string; heading: string; text: string }[];
  fate: string | null;
  ending: string | null;
  epilogue: string;
  debrief: string;
}

export interface Briefing {
  title: string;
  stamp: string;
  text: string;
}
export interface Clue {
  place: string;
  text: string;
  attribute?: string;
}

export interface Place {
  name: string;
  text: string;
  note?: string;
  foes?: Record<string, number>;
  hazard?: { text: string; save: string; harm?: string; condition?: string };
}

export interface Mission {
  target: { name: string; place: string; text: string };
  exit: { place: string; text: string };
  places: Record<string, Place>;
  secrets: Record<string, { question: string; truth: string; clues: Clue[] }>;
  clock: string[];
  epilogues: Record<string, string>;
}

export interface Foe {
  name: string;
  tier: string;
  look: string;
  want: string;
  tell: string;
  way_past: { text: string; attribute: string };
  behaviour: { text: string };
  hostile?: false;
}

export interface Threat {
  kind: string;
  hp: number;
  max_hp: number;
  to_hit: number;
  defence: number;
  damage: string;
  attacks: number;
}

export interface GmScreen {
  mission: Mission;
  done: string[];
  threats: Record<string, Threat>;
  briefed: Record<string, string[]>;
  notes: string[];
  binder: {
    advice: string[];
    tiers: Record<string, { name: string }>;
    bestiary: Record<string, Foe>;
    briefings: Record<string, Briefing & { stage: number; when: string }>;
  };
}

export interface View {
  phase: "lobby" | "mission" | "debrief";
  agents: Agent[];
  /** Null only in the lobby. */
  mission: Progress;
  round: number;
  foes: Figure[];
  attempt: { group: string; needed: number; passed: number } | null;
  requests: { id: string; agent: string; ability: string; text: string }[];
  handbook: {
    setting: string;
    classes: Record<string, Playbook>;
    conditions: Record<string, Named>;
    attributes: Record<string, string>;
    saves: Record<string, string>;
    endings: Record<string, string>;
  };
  private: {
    agents: string[];
    standing_orders: string;
    briefings: (Briefing & { id: string })[];
    defences: Record<string, number>;
    screen: GmScreen | null;
  } | null;
}

export type Dream = import("../../../web/common/types").Table<View>;
