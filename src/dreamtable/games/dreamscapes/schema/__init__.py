"""The parts of a Dreamscapes pack. The whole is in `pack.py`."""
