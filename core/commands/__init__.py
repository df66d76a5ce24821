"""Everything that the GM can do, by topic. A command's `apply` holds its rule."""
