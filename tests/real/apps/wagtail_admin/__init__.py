"""The admin of Wagtail, with its rich text editor."""
