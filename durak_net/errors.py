"""Private. The one kind of failure that is shown to a person instead of a traceback."""


class Problem(Exception):
    """Its text is a translated sentence that names the cause and the way out."""


class PasswordNeeded(Problem):
    """The table is locked, and the password was missing or wrong."""
