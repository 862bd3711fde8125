"""inboxtui. Every Python name in this package is internal; docs/public.md lists what is public."""
