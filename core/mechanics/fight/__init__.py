"""Turns, time, damage, conditions and sight."""
