"""The concepts of a context with two axes, and the order between them."""
