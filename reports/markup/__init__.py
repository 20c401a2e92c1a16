"""A review written onto a copy of the contract, or as a memo."""
