"""The nutgraf language server."""
