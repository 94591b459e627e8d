"""All that can change a workspace, one file a subject. `action.py` says what an action is."""
