"""A file for each way to cover the crosses."""
