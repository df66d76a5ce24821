"""The GM's notes: encounters written as text, read into commands and printed back."""
