"""Astral space: who is in it, and its combat."""
