"""The planner of Liao, Lebanoff and Liu (2018), which decodes one tree from each source graph."""
