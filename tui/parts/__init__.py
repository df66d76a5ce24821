"""What screens and forms draw with."""
