"""Amendments: which agreement each belongs to, what it changes, and the terms in force after it."""
