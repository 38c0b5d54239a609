"""Boolean factors: the fewest concepts that together cover every cross."""
