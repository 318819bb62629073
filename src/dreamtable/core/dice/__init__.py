"""Dice as players write them: `parse` reads an `Expression`, which makes a `Roll`."""
