"""The agent: single-goal steps that put doubts to the language model."""
