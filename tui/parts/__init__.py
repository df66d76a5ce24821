"""Drawing functions that screens and forms share."""
