"""All the code that uses Textual: the app, its screens and panes, themes, and terminal I/O."""
