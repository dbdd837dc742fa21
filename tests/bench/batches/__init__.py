"""Trials of `batch` and `worker` on the demo shop."""
