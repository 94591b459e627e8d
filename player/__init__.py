"""A project becomes a moving picture. Any host can use this package: it imports no Streamlit."""
