"""Wielding a weapon, and what comes of a blow."""
