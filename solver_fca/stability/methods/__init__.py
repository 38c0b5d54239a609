"""The ways to count and find generators. Each takes a request and a budget."""
