"""The one error that users are meant to see."""


class InputError(Exception):
    """Bad input. The message names the file or setting and the cause, and is shown as it is."""
