"""Turns, time, damage and conditions, and the end of a fight."""
