"""Tears in Rain, by Alex Mayo."""
