"""Tokenizers: from documents to sentences and terms."""
