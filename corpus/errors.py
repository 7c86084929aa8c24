class Refused(Exception):
    """Something that a person asked for cannot be done. The message tells them why, and nothing was changed."""
