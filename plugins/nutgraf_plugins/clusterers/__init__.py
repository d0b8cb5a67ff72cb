"""Clusterers: documents grouped by topic."""
