"""Arrange, save and present a lecture of your own, or a ready-made one. The shell draws them."""
