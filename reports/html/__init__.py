"""Reports as one HTML file that needs nothing else and asks for nothing."""
