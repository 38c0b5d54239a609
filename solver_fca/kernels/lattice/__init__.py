"""Concepts and their order: `walk` finds them, and `tree` and `steps` link them."""
