"""The default progress report for a verification that opening a table has started."""

import sys
import time

# The seconds before the first line, and the least between two lines.
INITIAL_DELAY = 1.0
INTERVAL = 5.0


class VerificationPrinter:
    """Prints the progress of a long verification to standard error."""

    def __init__(self, table_name: str) -> None:
        self.table_name = table_name
        self.next_time = time.monotonic() + INITIAL_DELAY

    def __call__(self, done: int, total: int) -> None:
        if time.monotonic() >= self.next_time and done < total:
            self.next_time = time.monotonic() + INTERVAL
            message = f"{self.table_name} was made by other code, and is being verified"
            print(f"{message}: {done / total:.0%}", file=sys.stderr)
