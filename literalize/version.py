"""The release number, and the check of stored format versions."""

VERSION = "0.2.0"


def check_format_version(
    version: int, max_version: int, location: object, error_type: type[Exception]
) -> None:
    """Raise `error_type` if the stored data at `location` is from a later release."""
    if version > max_version:
        raise error_type(
            f"{location}: format version {version} is newer than version {max_version}, the "
            "latest that this release reads; upgrade literalize"
        )
