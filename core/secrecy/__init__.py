"""What the players may know."""
