"""Word documents, read as Word shows them."""
