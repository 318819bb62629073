"""Keys and join codes, and whom they make someone."""
