"""Mail servers for tests and benchmarks, all on loopback."""
