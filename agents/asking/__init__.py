"""Answer a question in a few traced steps. The plan comes from the question alone, never from the contract."""
