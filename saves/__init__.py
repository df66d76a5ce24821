"""Everything on disk: encounters and their history, the library, parties, imports and demos."""
