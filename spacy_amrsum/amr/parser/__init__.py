"""The embedded AMR parser."""
