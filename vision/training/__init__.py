"""Scene generator and training for the card reader. Run `python -m vision.training --help`."""
