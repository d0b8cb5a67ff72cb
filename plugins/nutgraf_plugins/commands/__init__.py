"""Commands that plugins add to the command line."""
