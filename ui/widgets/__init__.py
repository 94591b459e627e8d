"""Small parts that any page uses."""
