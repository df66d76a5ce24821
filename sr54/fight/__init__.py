"""The open fight, with no terminal: previews, commits, the past, and the dice being decided."""
