"""From lines to the clause tree: gather candidates, search for the most consistent reading, then label it."""
