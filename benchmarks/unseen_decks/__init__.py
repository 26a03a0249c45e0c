"""Draws labelled Gargon-like photos with no code, font or picture of the reader's training."""
