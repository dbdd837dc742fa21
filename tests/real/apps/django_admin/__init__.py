"""The admin of Django, over a small shop."""
