"""The views of the pages that Streamlit draws."""
