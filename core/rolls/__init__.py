"""Dice, pools, tests and their odds."""
