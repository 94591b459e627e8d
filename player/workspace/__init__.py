"""One user's work. Numbered actions come in, and the next state and scene go out.

Start with `session.py`, which every host talks to, and `work.py`, which holds the work.
"""
