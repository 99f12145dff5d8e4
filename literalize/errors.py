"""The errors that the library raises. Each message names the cause and what to do about it."""


class LiteralizeError(Exception):
    """An error that the user can fix; the command line prints it without a traceback."""


class ModelError(LiteralizeError):
    """A model directory is missing, corrupt or in a newer format."""


class SeedError(LiteralizeError):
    """A seed or lexicon file is malformed or inconsistent."""


class InputError(LiteralizeError):
    """Text, records or labeled data cannot be read as given."""


class SettingsError(LiteralizeError):
    """An option has an invalid value."""


class WorkerError(LiteralizeError):
    """Worker processes, local or on a cluster, cannot finish the work."""


class MissingExtraError(LiteralizeError, ImportError):
    """A feature needs packages that the base install omits."""

    def __init__(self, feature: str, extra: str) -> None:
        super().__init__(
            f"{feature} needs the '{extra}' extra: in a clone of literalize, run  scripts/install "
            f'{extra}  or, for another environment,  pip install ".[{extra}]"'
        )
        self._arguments = feature, extra

    def __reduce__(self) -> tuple[type[MissingExtraError], tuple[str, str]]:
        """Support pickling, so that a worker process can raise this error."""
        return MissingExtraError, self._arguments
