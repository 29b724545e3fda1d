"""The words that a sentence can lose and stay true and grammatical.

The syntax proposes each cut and the graph must agree: the nodes of the dropped words have to come
away and leave the rest connected. Where the two disagree, the words stay.
"""
