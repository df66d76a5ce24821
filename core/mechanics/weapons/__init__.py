"""Weapons, ammunition, action points, and resolving attacks."""
