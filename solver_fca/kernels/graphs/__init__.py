"""Maximal cliques, their stability, and communities."""
