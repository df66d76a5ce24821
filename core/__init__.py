"""The rules of SR54. Pure: no files, no clock, no screen, no sentences."""

import sr54.released  # noqa: F401  (the old import paths)
