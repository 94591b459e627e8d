"""One page about a run, to hand in or print. It needs no script and no network to be read."""
