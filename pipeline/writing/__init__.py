"""The writing aids: explain, redraft, translate and summarize."""
