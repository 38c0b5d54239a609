"""How stable each concept is: the share of its extent's subsets that generate it."""
