"""Forms: views that open over a screen and build one command."""
