"""The minimum of an objective, found by second-order methods instead of step by step."""
