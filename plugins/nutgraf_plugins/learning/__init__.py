"""What training and evaluation share: labelled records, and the small networks that are fitted."""
