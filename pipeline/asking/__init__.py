"""Questions about one contract or the whole archive."""
