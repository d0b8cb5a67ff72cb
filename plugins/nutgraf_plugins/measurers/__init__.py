"""Measurers: how much information a text holds."""
