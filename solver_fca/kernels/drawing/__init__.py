"""The search for a clear diagram."""
