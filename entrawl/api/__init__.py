"""The Python API, one module for each subject. `entrawl.Entrawl` joins them."""
