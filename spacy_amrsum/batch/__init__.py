"""Many topics."""
