"""“Learn Gargon”, and the player aid that it ends on."""
