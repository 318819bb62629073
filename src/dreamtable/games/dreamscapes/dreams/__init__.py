"""Missions that are rolled from a pack's tables."""
