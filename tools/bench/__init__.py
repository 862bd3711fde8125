"""Benchmarks. Each module states its method and prints its figures beside their targets."""
