"""A student's way through the lessons: what their browser keeps, and the page they hand in."""
