"""Keys, invites and seats: who is asking, and what they may open."""
