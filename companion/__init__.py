"""Table Companion: tracks and scores Gargon and Gigamon at a real table."""
