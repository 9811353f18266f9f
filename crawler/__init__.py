"""The network: one polite fetcher, and the sources that speak through it."""
