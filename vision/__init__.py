"""Reads the colours and numbers of cards from a photo, offline, with OpenCV and NumPy."""

from vision.cards import DOUBTFUL, Findings, Flaw, Reading, SeenCard
from vision.colours import Lesson
from vision.decoding import open_photo
from vision.errors import PhotoError
from vision.flaws import photo_flaw
from vision.photo import MAX_BYTES, Photo
from vision.pictures import annotate, close_ups, preview
from vision.reader import read_cards, read_photo
from vision.webcam import Webcam

__all__ = [
    "DOUBTFUL",
    "MAX_BYTES",
    "Findings",
    "Flaw",
    "Lesson",
    "Photo",
    "PhotoError",
    "Reading",
    "SeenCard",
    "Webcam",
    "annotate",
    "close_ups",
    "open_photo",
    "photo_flaw",
    "preview",
    "read_cards",
    "read_photo",
]
