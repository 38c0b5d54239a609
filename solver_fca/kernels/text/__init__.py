"""From text to numbers, and from sets to text."""
