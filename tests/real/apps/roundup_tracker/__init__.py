"""Roundup, an issue tracker with plain forms and popup windows."""
