"""Targets, effects, Drain, defense dice, spirits and long works."""
