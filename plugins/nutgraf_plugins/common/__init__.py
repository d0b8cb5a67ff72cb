"""Formulas that several methods share. Imports no method."""
