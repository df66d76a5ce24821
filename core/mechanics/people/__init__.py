"""Joining, identities, sides, karma and newer sheets."""
