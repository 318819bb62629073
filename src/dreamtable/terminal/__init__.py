"""`dreamtable play`. It shows offers and sends answers, and knows no rule of any game."""
