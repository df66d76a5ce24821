"""Spells: casting, Drain, defense, dispelling, rituals and design."""
