"""Files: encounters, the library of sheets, imports, and the examples."""
