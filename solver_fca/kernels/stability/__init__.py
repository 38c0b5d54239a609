"""Stability without the lattice, and the rounding and ranking of counts."""
