"""The mathematics and data handling of Boundary Lab. Imports no user-interface package."""
