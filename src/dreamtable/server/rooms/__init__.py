"""Tables in memory, the ways into their seats, and the devices that follow them."""
