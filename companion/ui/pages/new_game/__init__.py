"""Setting up a game, or logging a past one."""
