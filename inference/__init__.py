"""The model catalogue, conversion, and running models."""
