"""Wording for Russian mail."""
