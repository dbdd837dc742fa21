"""Applications that others wrote. Each has a folder with its `server` and its `jobs`."""
