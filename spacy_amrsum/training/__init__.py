"""Corpus readers, training pairs and workflow steps."""
