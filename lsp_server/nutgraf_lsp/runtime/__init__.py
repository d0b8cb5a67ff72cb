"""What keeps the server running: jobs, progress, the protocol and the editor at its other end."""
