"""Gigamon's screens. Pictures lead, since the players may not read yet."""
