"""Wording for English mail."""
