"""What the pages share: state, controls, figures, and the stage with its player."""
