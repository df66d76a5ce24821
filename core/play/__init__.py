"""What a command works on, and what it leaves behind: its outcome and its line of the log."""
