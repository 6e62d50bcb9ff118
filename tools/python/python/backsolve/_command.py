"""The command line."""

import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

from ._backsolve import run_command
from ._game import Game


def main(game: Game | None = None, arguments: Sequence[str] | None = None) -> NoReturn:
    """Run the command in `arguments`, by default the program's own, and exit with its code.

    It has every command of the `backsolve` program, for `game` or else for the built-in games.
    """
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    # Advice repeats all that was typed before the command, such as `python3 nim.py`.
    is_typed = sys.argv[len(sys.argv) - len(arguments) :] == arguments
    command_words = len(arguments) if is_typed else len(sys.argv) - 1
    script = sys.orig_argv[: len(sys.orig_argv) - command_words]
    sys.stdout.flush()
    with terminate_on_interrupt():
        code = run_command(game, script, [sys.argv[0] if game else "backsolve", *arguments])
    sys.exit(code)


@contextmanager
def terminate_on_interrupt() -> Iterator[None]:
    """Let SIGINT end the process. Python's own handler would wait for the command to return."""
    is_main_thread = threading.current_thread() is threading.main_thread()
    if not is_main_thread or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, signal.default_int_handler)
