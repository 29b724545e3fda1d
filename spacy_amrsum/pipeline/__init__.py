"""The spaCy components. `factories` registers them, and imports none until one is made."""
