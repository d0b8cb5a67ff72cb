"""Scores a summary, measures a text, and groups documents by topic."""
