"""What is known of each language: its words, stems and parts of speech. Imports no method."""
