"""Odds as people ask for them: checked, worked out, and with what they assume."""
