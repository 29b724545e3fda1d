"""A realizer that paraphrases with one of amrlib's generators, and checks what it writes."""
