"""The mathematics of training. docs/architecture.md gives an order to read it in."""
