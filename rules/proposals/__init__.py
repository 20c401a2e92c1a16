"""Contract wording that answers a finding."""
