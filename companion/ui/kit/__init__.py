"""The look and the building blocks that every screen shares."""
