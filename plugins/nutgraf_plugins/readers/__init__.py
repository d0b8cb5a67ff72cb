"""Readers: from a source to the spans of its prose."""
