"""Run the methods of each question side by side, and shrink a disagreement."""
