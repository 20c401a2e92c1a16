"""Typed values, topics and the playbook."""
