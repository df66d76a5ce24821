"""Pools, dice and exact odds."""
