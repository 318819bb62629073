"""Exact odds, worked out by calling the rules themselves."""
