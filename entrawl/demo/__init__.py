"""The demo: a small invented web, and the real pipeline run over it."""
