"""What a command works on, and what it produces: its outcome and its log entry."""
