"""Fictional contracts, for `clausewise demo`, the manual and the tests."""
