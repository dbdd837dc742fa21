"""A Django project of one application. It is copied into the data folder and runs there."""
