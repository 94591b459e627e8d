"""What the browser is sent in order to play a run."""
