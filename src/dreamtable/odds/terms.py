"""What each part of a question means, for the command line's help and the OpenAPI document."""

TERMS = {
    "age": "The agent's age.",
    "resting": "Resting Heart Rate: 60 or 70 in the built-in pack.",
    "heart_rate": "Heart Rate before rolling.",
    "need": "The save or to-hit number that the d20 must reach.",
    "defence": "The target's Defence, for an attack.",
    "under": "The attribute to roll under, in place of `need`.",
    "manner": "`careful` takes the lower of two d20s, `reckless` the higher; `plain` rolls one.",
    "reroll": "`never`, or reroll `failures` whenever the rules allow.",
    "spare_die": "Table option: the die not kept is `ignored`, or `counts` as beats.",
    "arrest": "Table option: past the maximum there is a `save`, or arrest is `instant`.",
    "agent": "The agent's class.",
    "foe": "A tier, such as `minion` or `boss`, or a foe's id.",
    "hp": "The agent's HP, if not full.",
    "foe_hp": "The foe's HP, if not full.",
    "weights": "How often scenes are judged positive, neutral and negative, such as `2,1,1`.",
    "candles": "The beads at which three players' candles go out, such as `6,12,18`.",
    "players": "How many play. The candle marks scale with them.",
}
