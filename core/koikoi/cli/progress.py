"""A progress bar on standard error, for a command that takes a while."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from koikoi.cli.output import screen
from koikoi.util.messages import msg, render


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the count done. Only a terminal is shown anything."""
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    out = screen(errors=True)
    # auto_refresh would start a thread, and workers can be forked only while there is none.
    columns = "{task.description}", BarColumn(), TaskProgressColumn(), "{task.fields[left]}"
    with Progress(*columns, console=out.console, transient=True, auto_refresh=False) as bar:
        task = bar.add_task(render(label, out.lang), total=total, left="")
        started, shown = time.monotonic(), 0

        def show(done: int) -> None:
            nonlocal shown
            if done > shown:  # between steps the time would seem to grow
                left = time_left(time.monotonic() - started, done, total)
                bar.update(task, completed=done, left=render(left, out.lang))
                shown = done
            bar.refresh()

        yield show


def time_left(seconds: float, done: int, total: int) -> str:
    """By the pace so far. Rich's estimate forgets all but 30 seconds, which one step may take."""
    minutes, rest = divmod(round(seconds * (total - done) / done), 60)
    # Translators: The time is hours, minutes and seconds, such as 0:01:30.
    return msg("about {time} left", time=f"{minutes // 60}:{minutes % 60:02}:{rest:02}")
