"""Focusers: turn any ranker towards a query, and away from what is known."""
