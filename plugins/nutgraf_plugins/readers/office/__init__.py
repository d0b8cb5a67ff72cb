"""What Word, OpenDocument and PowerPoint files have in common: styles, tables and formulas."""
