"""Lectures: states of the app in order, each with a title and a note."""
