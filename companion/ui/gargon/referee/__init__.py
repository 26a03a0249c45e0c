"""The guided round."""
