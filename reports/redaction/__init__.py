"""A copy of a contract from which chosen things are really removed, and the proof that they are."""
