"""The ways to find implications. Each takes a context, a `Query` and a budget."""
