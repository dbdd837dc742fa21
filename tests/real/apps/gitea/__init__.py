"""Gitea, with one repository and its issues."""
