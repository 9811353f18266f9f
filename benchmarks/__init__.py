"""Benchmarks. Each module runs on its own and prints a table."""
