"""Commands for turns, time, wounds, conditions, tests and the end of a fight."""
