"""The parts of a comparison, and what a decision is tied to."""
