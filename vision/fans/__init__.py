"""Finds the draw piles, which lie fanned with their plain backs up, and counts their cards."""

from vision.fans.finding import Fan, fans_in
from vision.fans.piles import draw_piles

__all__ = ["Fan", "draw_piles", "fans_in"]
