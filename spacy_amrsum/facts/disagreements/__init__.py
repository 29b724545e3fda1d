"""Where the sources differ: on a figure, a date, who did a thing, or whether it is so."""
