"""Spirits: traditions, conjuring and services."""
