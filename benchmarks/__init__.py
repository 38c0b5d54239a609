"""Check answers, then time the project beside its peers. Run with `make benchmark`."""
