"""Turns the core's events and terms into text, in English or French."""
