"""Commands that add, remove, bring and correct people."""
