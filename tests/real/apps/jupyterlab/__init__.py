"""JupyterLab, with a few notebooks and files."""
