"""The forms that correct the past."""
