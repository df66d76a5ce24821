"""The sheets that players write on their phones, which wait for the GM."""
