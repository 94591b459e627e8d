"""One visitor's state, the bridge to their browser, and the work that they wait for."""
