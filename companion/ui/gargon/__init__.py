"""Gargon's screens."""
