"""Extractors: key words and phrases."""
