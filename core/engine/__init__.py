"""How a command is resolved, settled, logged and played again."""
