"""Covering a context's crosses with concepts."""
