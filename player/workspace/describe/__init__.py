"""What the shell is to draw, one file a part of the page. Nothing here changes the work."""
