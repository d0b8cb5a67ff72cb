"""Similarities: how alike each two sentences are."""
