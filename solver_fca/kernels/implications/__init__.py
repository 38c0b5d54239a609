"""Proper premises and pseudo-intents."""
