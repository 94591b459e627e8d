"""The live playground away from Streamlit, and the hosts that carry it."""
