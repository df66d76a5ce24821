"""The open fight, with no terminal: previews, commits, amendments and undecided dice."""
