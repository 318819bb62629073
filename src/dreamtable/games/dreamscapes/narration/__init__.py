"""The journal lines for each event."""
