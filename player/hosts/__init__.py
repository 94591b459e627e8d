"""The static site and the notebook. Each only carries messages to and from a workspace."""
