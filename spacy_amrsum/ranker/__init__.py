"""The transformer subgraph ranker: sentence vectors, graph attention, candidates and losses."""
