"""Commands for spells, rituals, counterspells and spell design."""
