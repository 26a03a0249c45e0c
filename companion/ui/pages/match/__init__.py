"""What surrounds one match: its menu, log and summary."""
