"""Shared types, spans and language tables."""
