"""How stand-ins and simulated agents play. They see only views and offers, as a player does."""
