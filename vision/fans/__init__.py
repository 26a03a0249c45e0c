"""Finds the draw piles, which lie fanned with their plain backs up, and counts their cards."""

from vision.fans.finding import fans_in
from vision.fans.piles import draw_piles

__all__ = ["draw_piles", "fans_in"]
