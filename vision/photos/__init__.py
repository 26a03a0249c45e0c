"""A photo in memory, a webcam that takes one, and the pictures made of it."""
