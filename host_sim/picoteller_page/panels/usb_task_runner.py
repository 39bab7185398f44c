"""Lets the web page reuse the command line's USB code, though only JavaScript can reach the port.

That code sends a request to the unit and blocks until the answer comes, but Python in a browser
cannot block. So each blocking function, called a "piece", is run several times. In each run, its
requests get the answers recorded so far. The first request with no recorded answer aborts the run.
JavaScript sends that request to the unit, the answer is recorded, and the piece starts again.
A piece must therefore have no side effects apart from its requests.
"""

from picoteller.typing_shim import Any, Callable, Generator, TypeAlias
from picoteller_host.usb.repl_files import Repl, blocks_to_send

# What the JavaScript must do next. static/panels/usb_task_runner.js lists the kinds.
Step: TypeAlias = "dict[str, Any]"
# A task is a generator that yields steps or pieces. A piece's result is sent back into the task.
Task: TypeAlias = "Generator[Step | Callable[[Repl], Any], Any, Step]"


class _Unanswered(Exception):
    """Stops a piece that needs a new answer. Its arguments are the code and data to send."""


class _Replay(Repl):
    def __init__(self, answers: list[tuple[bytes, bytes]]) -> None:
        self._answers = answers[::-1]

    def exchange(self, code: str, content: bytes) -> tuple[bytes, bytes]:
        if not self._answers:
            raise _Unanswered(code, content)
        return self._answers.pop()


class TaskRunner:
    def __init__(self, task: Task) -> None:
        self._task = task
        self._piece: Callable[[Repl], Any] | None = None
        self._answers: list[tuple[bytes, bytes]] = []

    def next_step(self, output: str = "", traceback: str = "") -> Step:
        """Returns the task's next step. Pass the unit's answer if the last step ran code."""
        result = None
        if self._piece:
            self._answers.append((output.encode(), traceback.encode()))
        while True:
            if self._piece:
                try:
                    result = self._piece(_Replay(self._answers))
                except _Unanswered as request:
                    code, content = request.args
                    blocks = [block.decode() for block in blocks_to_send(content)]
                    return {"run": code, "blocks": blocks}
            self._piece, self._answers = None, []
            try:
                wanted = self._task.send(result)
            except StopIteration as end:
                return {"done": end.args[0]}
            if isinstance(wanted, dict):
                return wanted
            self._piece = wanted
