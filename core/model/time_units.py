"""Lengths of time, in seconds of the encounter's clock."""

MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
