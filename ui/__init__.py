"""The Streamlit host of `core` and `player`."""
