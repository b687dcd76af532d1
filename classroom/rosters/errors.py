class RosterError(Exception):
    """A list that cannot be read. The message names the cause and is fit to show to a teacher."""
