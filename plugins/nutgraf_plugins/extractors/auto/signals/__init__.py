"""What the default extractor sees of each candidate phrase. A released signal keeps its meaning."""
