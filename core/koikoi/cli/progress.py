"""A progress bar on standard error, for a command that takes a while."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from koikoi.cli.output import screen
from koikoi.util.messages import render


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the count done. Only a terminal is shown anything."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.progress import Progress

    out = screen(errors=True)
    # auto_refresh would start a thread, and workers can be forked only while there is none.
    with Progress(console=out.console, transient=True, auto_refresh=False) as bar:
        task = bar.add_task(render(label, out.lang), total=total)
        yield lambda done: bar.update(task, completed=done, refresh=True)
