"""The forms of the Matrix, of machines and of the planes."""
