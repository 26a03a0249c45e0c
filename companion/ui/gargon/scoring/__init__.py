"""Entering and counting won cards."""
