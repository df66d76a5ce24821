"""The tactics of a good table."""
