"""Files to text, layout and the clause tree."""
