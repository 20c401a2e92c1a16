"""The clause graph."""
