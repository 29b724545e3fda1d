"""The shape of the parser's output, shared by the network, its training data and its decoder.

Each word gets one *lexical* choice and one *template*. The lexical choice is one of the kinds
below, or one of the concepts that the lexicon offers for that word. The template is a short list of
further nodes that have no word of their own, such as `person` and `have-org-role-91`.
"""

NOTHING, NAME, LOOKED_UP_NAME, INSIDE_NAME, NUMBER = range(5)
KINDS = 5
CANDIDATES = 18
TEMPLATE_SLOTS = 4

# Concept ids. The ids of NAME, LOOKED_UP_NAME and NUMBER nodes are those kinds' own values.
RARE_CONCEPT = KINDS

# What a word must be for a template to give it a polarity, or the quantity 1.
MAY_NEGATE, MAY_COUNT_ONE = 1, 2

RULES = 64
AFFIX_ROWS = 8192
AFFIXES = 5

# The columns of a word's row.
WORD = 0
AFFIX_COLUMNS = slice(1, 1 + AFFIXES)
FLAGS = AFFIX_COLUMNS.stop
KIND_COLUMNS = slice(FLAGS + 1, FLAGS + 1 + KINDS)
CONCEPT_COLUMNS = slice(KIND_COLUMNS.stop, KIND_COLUMNS.stop + CANDIDATES)
RULE_COLUMNS = slice(CONCEPT_COLUMNS.stop, CONCEPT_COLUMNS.stop + CANDIDATES)
ROW = RULE_COLUMNS.stop
