"""A drawn table is read, revealed and summed up as a real one is, and nothing is stored."""

from companion.games.messages import Message

TITLE = Message("See it score a table")
