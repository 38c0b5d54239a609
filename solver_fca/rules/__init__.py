"""Association rules and keys."""
