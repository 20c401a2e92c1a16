"""Results as data, terminal output and files."""
