"""Enters rows into real applications with `batch --learn`, and holds the results against their databases."""
