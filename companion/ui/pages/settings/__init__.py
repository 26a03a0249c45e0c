"""Settings, and the pages under it."""
