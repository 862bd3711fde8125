"""Where accepted candidates go."""
