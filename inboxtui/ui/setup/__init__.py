"""Adding an account, and asking for a password again."""
