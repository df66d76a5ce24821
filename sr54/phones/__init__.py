"""The players' phones: their table, and the server that shows it."""
