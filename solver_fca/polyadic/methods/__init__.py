"""The ways to find switching generators. Each takes a `Switching` request and a budget."""
