"""Tables in memory, and the devices that follow them."""
