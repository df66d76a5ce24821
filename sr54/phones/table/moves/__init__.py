"""The moves that a player can propose. A move is one class, which `catalog` finds by its tag."""
