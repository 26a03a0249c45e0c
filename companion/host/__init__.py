"""Serving the app to browsers: this computer's own, and the phones at the table."""
