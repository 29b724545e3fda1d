"""ROUGE, Smatch, and node and edge scores."""
