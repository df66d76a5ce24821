"""Weapons: the armory, attacks and action points."""
