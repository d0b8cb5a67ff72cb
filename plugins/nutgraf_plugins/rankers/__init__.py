"""Rankers: a score for each sentence."""
