"""What every view is made of: panes, measured text and the line editor."""
