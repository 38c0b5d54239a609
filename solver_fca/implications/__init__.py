"""Which sets of attributes imply which others."""
