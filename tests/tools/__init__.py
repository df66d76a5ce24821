"""Scripts that regenerate committed files. Tests fail when those files are stale."""
