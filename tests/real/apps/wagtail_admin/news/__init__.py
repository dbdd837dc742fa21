"""Pages for the project that `wagtail start` writes. They are copied into it and run there."""
