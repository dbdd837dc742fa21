"""The tools that are compared, each behind the one interface in `script.py`."""
