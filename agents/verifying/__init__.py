"""Judge a statement against a contract: supported, contradicted or not mentioned."""
