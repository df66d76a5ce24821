"""Who is in the fight: joining, leaving, karma, and the GM's corrections."""
