"""The state of a fight and the book's data, as values. It imports nothing else of core."""
