"""Table Companion: tracks and scores Gargon and Gigamon at a real table."""

__version__ = "2.0.0"  # a phone has no package metadata to read it from
