"""The state of a fight and the book's data, as frozen values. Imports nothing else of core."""
