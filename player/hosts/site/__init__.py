"""The playground as static files, with Python running in the visitor's browser."""
