"""All that leans on Streamlit's markup or its private modules.

tests/browser/test_compat.py names whatever of it an upgrade of Streamlit has broken.
"""
