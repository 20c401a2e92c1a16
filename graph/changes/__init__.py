"""What changed between two versions of a contract: pair the clauses, then compare their words."""
