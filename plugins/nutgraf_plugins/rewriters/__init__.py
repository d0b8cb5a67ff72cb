"""Rewriters: what is shown in place of the extract."""
