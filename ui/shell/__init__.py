"""Starting the app, serving it, and moving between its pages."""
