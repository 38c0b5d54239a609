"""Communities of a graph from its concepts whose extent equals their intent (COIN)."""
