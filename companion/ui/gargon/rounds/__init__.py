"""A whole round on one screen: from a photo, tapped in, or corrected."""
