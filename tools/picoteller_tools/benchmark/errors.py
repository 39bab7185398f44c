"""The error that stops a benchmark if the unit fails to perform the action being measured."""

from picoteller_host.errors import UserError


class BenchError(UserError):
    def __init__(self, reason: str) -> None:
        super().__init__(f"nothing was measured: {reason}")
