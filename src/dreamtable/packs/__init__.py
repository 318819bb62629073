"""Content packs: the built-in ones, and those that people write."""

from dreamtable.packs.loading import builtin, builtin_names, load_pack, read_pack

__all__ = ["builtin", "builtin_names", "load_pack", "read_pack"]
