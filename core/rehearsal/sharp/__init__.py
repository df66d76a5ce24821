"""Sharp tactics: those of a side that plays well."""
