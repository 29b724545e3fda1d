"""What the sources claim."""
