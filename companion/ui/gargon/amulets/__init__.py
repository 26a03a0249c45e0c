"""Learning how many amulets each value shows, so that no score rests on a guess."""
