"""The command line, the Textual app, and all wording."""
