"""The rules of SR54. Pure: no files, no clock, no screen, no sentences."""
