"""Results as columns, and how they are written."""
