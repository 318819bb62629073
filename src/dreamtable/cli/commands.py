"""Every command. Its module is imported only when it runs, so no command slows another."""

PLAY, DESIGN, HOSTING = "Play", "Prepare and design", "Look after a server"

# Name, heading in the help, "module:function" or "module:App" in this package, and summary.
COMMANDS: tuple[tuple[str, str, str, str], ...] = (
    ("serve", PLAY, "serve:serve", "Host tables that friends join from their phones."),
    ("roll", PLAY, "roll:roll", "Roll dice."),
    ("dream", DESIGN, "dream:dream", "Roll up a Dreamscapes mission."),
    ("odds", DESIGN, "odds:app", "Work out exact odds."),
    ("pack", DESIGN, "pack:app", "Write and check content packs."),
)
