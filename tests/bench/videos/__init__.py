"""Commands that record videos."""
