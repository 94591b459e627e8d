"""Starting the app, moving between its pages, and the cache and queue that visitors share."""
