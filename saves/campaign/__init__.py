"""The GM's data folder: encounters, the library, the party, imports and settings."""
