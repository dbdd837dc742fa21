"""Compares observations of real pages with what Chromium itself says is in view."""
