"""Letting friends reach a laptop: its address, a tunnel to it, and keeping it awake."""
