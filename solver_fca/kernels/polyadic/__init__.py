"""Concepts on more than two axes, and their intersections."""
