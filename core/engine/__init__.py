"""Playing a command, for the first time or again."""
