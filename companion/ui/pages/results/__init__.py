"""History, series, players and records."""
