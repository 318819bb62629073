"""The games. Each is pure, and none imports another."""
