"""The ways to list and count concepts. Each takes a `Selection` and a budget."""
