"""The HTML report: a summary beside its evidence, in one page that needs no network and no scripts."""
