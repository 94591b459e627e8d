"""The home page: choose or draw data, and watch a classifier learn it. The shell draws it all."""
