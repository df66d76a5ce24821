"""The terminal front end: the command line and the Textual app."""

import sr54.released  # noqa: F401  (the old import paths)
