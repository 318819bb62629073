"""What follows from each command. Every handler adds events to a `Play`."""
