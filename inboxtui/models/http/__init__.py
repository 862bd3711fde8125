"""Clients for model servers."""
