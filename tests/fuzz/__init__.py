"""The fuzzers, their inputs, and what must hold for any input."""
