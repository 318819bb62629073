"""What goes over the wire, for the server and its clients alike."""
