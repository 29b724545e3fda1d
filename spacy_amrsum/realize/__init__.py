"""Writing summary graphs as English."""
