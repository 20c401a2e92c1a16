"""Free text from the language model, and the checks that it must pass before anyone sees it."""
