"""What the check raises inside itself. `Checker` turns it into a withheld story."""


class CheckError(Exception):
    """The message is the reason, as a clause."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise CheckError(otherwise)
