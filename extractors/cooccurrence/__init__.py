"""From names and pages to counts, categories, neighbours and tags."""
