"""The light markups. Each is a table of line rules and a table of inline rules."""
