"""Seats, journal, safety and undo, for any game. Pure: no files, sockets or clocks."""
