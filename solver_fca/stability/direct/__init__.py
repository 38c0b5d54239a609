"""Stability without the lattice: one concept at a time, exactly or within certified bounds."""
