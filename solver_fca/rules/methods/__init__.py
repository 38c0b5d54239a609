"""A file for each way to find rules and keys."""
