"""Formulas that methods of several stages share."""
