"""Groups of controls, one subject each."""
