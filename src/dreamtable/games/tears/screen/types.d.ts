export interface Scene {
  number: number;
  round: number;
  crewmember: string;
  apparition: string;
  trigger: string | null;
  key_phrase: string | null;
  opening: string | null;
  answer: string | null;
  effort: string | null;
  beads: number;
}

export interface OracleEntry {
  value: string;
  text: string;
  struck: boolean;
}

export interface View {
  setting: string;
  premise: string;
  dreamer: string;
  phase: "lobby" | "framing" | "scene" | "candle" | "ended";
  round: number;
  milestone: string | null;
  most_scenes: number;
  scenes: Scene[];
  beads_in_bowl: number;
  beads_in_hand: number;
  beads_spent: number;
  candles_lit: number;
  candle_marks: number[];
  narration: string | null;
  ending: "death" | "slumber" | null;
  oracles: Record<string, OracleEntry[]>;
  cards_chosen: string[];
  revealed: Record<string, string>;
  last_words: Record<string, string>;
  facts: { number: number; text: string }[];
  private: {
    card: string | null;
    role: "crewmember" | "apparition" | "witness" | null;
    guide: string;
  } | null;
}

export type Tears = import("../../../web/common/types").Table<View>;
