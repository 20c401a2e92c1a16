"""A team’s own playbook: a file of changes to the built-in rules, and of checks and fields described in words."""
