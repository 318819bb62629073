"""What every game and every table share. Pure: no files, sockets or clocks."""
