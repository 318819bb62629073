"""The game's own part of the command line."""
