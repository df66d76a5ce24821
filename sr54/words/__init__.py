"""Turning what the core says into sentences, in English or French."""
