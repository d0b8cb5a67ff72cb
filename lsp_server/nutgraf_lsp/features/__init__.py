"""What a user asks for: actions, hovers, the outline, results and edits."""
