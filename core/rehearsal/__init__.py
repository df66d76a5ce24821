"""Rehearsals: simulating a fight many times, with automatic tactics, and counting the results."""
