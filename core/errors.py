"""The one exception that users are meant to see."""


class InputError(ValueError):
    """Something that a user can put right. The message names the cause and the remedy."""
