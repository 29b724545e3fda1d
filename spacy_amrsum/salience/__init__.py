"""Which words and sentences of a topic matter: phrases, their weights, queries and clusters."""
