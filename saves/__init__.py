"""Files: encounters, the library of sheets, imports, and the examples."""

import sr54.released  # noqa: F401  (the old import paths)
