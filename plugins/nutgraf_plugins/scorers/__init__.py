"""Scorers: how good a summary is."""
