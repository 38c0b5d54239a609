"""Keys and association rules, from the moves between the frequent intents."""
