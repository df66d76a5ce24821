"""The forms of attacks, wounds and conditions."""
