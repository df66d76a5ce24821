"""The forms of sheets, the party, and the encounter as a whole."""
