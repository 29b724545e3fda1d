"""A realizer that has a chat model write from the best facts, and checks what it writes."""
