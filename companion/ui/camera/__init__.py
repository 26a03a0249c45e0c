"""Taking or picking a photo."""
