"""Arrange, save and present a lecture of your own, or a ready-made one."""

import streamlit as st

from ui.panels import layout, lectures

own, others = st.columns([3, 2], gap="large")
with own:
    st.subheader("My lecture", anchor=False)
    lectures.own_lecture()
    lectures.opener()
with others:
    st.subheader("Ready-made lectures", anchor=False)
    lectures.ready_made_lectures()
layout.sharing_sidebar()
