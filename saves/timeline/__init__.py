"""A fight's past: its log, undo and amendments."""
