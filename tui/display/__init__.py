"""All that knows Textual: the app, its screens and panes, the themes, and the terminal."""
