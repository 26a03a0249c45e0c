"""From what photos show to cards that can exist."""
