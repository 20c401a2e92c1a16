"""Errors that a user can act on. Each message is one line and holds no contract text but party names."""


class ClausewiseError(Exception):
    """Bad input or usage: the command line prints the message and exits with 2."""


class UnreadableFileError(ClausewiseError):
    """The file is missing, damaged, locked, too large or not a PDF."""


class NotAContractError(ClausewiseError):
    """The file was read, and nothing in it reads like an agreement."""


class UnknownPartyError(ClausewiseError):
    """The name given for our side matches no party, or more than one."""


class ModelUnavailableError(ClausewiseError):
    """A model could not be fetched, converted or loaded."""
