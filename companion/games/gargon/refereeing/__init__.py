"""A refereed round."""
