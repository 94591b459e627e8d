"""The least that a Streamlit page can do: the yardstick for loading and for reruns."""

import streamlit as st

st.session_state["clicks"] = st.session_state.get("clicks", 0) + st.button("Go")
st.text(f"Clicks: {st.session_state['clicks']}")
