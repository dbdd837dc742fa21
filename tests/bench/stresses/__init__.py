"""Trials of the program under hostile conditions, each with a cap on memory and time."""
