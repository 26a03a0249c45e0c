"""The Flet app."""
