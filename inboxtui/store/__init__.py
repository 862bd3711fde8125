"""SQLite, the only durable state."""
