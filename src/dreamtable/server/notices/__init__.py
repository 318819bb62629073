"""Telling people that it is their turn, through Discord and Web Push."""
