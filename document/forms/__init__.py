"""The shapes of the language tables. `english/` and `chinese/` each fill in one of every kind."""
