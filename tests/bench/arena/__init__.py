"""The WebArena-Infinity runner."""
