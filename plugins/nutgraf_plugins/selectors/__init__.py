"""Selectors: from scores to a summary within the budget."""
