"""Questions about contexts with any number of axes."""
