"""Draws labelled scenes of made-up decks."""
