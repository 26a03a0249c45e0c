"""Files and links that carry games in and out of the app."""
