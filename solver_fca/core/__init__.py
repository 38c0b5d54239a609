"""What every question is made of: its record, its result, and sets of names and of integers."""
