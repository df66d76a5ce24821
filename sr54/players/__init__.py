"""Links the true fight to the players' view of it. No other package holds both."""
