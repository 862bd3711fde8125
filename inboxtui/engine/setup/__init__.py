"""Setting up: accounts, and the worker as a service."""
