"""Boundary Lab. Start it with `streamlit run app.py`."""

import streamlit as st

from ui.server import cleanup, jobs, routes
from ui.server.navigation import navigate


def main() -> None:
    cleanup.track()
    with jobs.serving():
        navigate()


# With a function as its entry point, Streamlit never runs a script in pages/ on its own, so a
# direct link to a newly started server goes through the navigation like any other visit.
app = st.App(main, routes=routes.routes(), middleware=routes.middleware(), lifespan=routes.lifespan)

if __name__ == "__main__":  # Run as a plain script, which is how Streamlit's AppTest runs it.
    main()
