"""The rules that commands share. Nothing here is a command."""
