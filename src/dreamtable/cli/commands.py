"""Every command. Its module is imported only when it runs, so no command slows another."""

PLAY, DESIGN, HOSTING = "Play", "Prepare and design", "Look after a server"

# Name, heading in the help, "module:function" or "module:App" in this package, and summary.
COMMANDS: tuple[tuple[str, str, str, str], ...] = (
    ("serve", PLAY, "serve:app", "Host tables that friends join from their phones."),
    ("play", PLAY, "play:play", "Play in this terminal: alone, around one keyboard, or online."),
    ("roll", PLAY, "roll:roll", "Roll dice."),
    ("handouts", DESIGN, "handouts:handouts", "Write a game's printable kit as a PDF."),
    ("agent", DESIGN, "agent:agent", "Roll up a Dreamscapes agent."),
    ("dream", DESIGN, "dream:dream", "Roll up a Dreamscapes mission."),
    ("odds", DESIGN, "odds:app", "Work out exact odds."),
    ("simulate", DESIGN, "simulate:simulate", "Play many Dreamscapes missions or fights."),
    ("pack", DESIGN, "pack:app", "Write and check content packs."),
    ("tables", HOSTING, "tables:app", "List, delete and move tables, and recover a host key."),
    ("backup", HOSTING, "backup:backup", "Copy every table into one file, while serving."),
    ("restore", HOSTING, "backup:restore", "Put a backup in place."),
)
