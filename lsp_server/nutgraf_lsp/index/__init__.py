"""An index of the workspace's notes, to find them by keyword or by likeness."""
