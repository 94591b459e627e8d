"""One user's work. Numbered actions come in, and the next state and scene go out.

Read `document.py` and `work.py` for what the work is, `actions/` for how it changes, `describe/`
for what the shell draws, and `session.py` for the protocol that every host talks.
"""
