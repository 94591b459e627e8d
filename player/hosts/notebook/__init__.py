"""The player in a notebook, over anywidget."""
