"""Commands that attack, reload and spend action points."""
