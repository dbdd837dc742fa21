"""WordPress and its block editor."""
