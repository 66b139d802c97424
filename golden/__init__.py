"""Independent references for the product: mcl, and plain models of the suites and schemes."""


class Refusal(ValueError):
    """Bad input. The argument is the cause, under the name that `sealcore batch` gives it."""


def require(condition: object, cause: str = "rejected") -> None:
    if not condition:
        raise Refusal(cause)
