"""The dice step, and the forms of tests."""
