"""The files that `koikoi new` and `koikoi plugins new` write."""

from importlib.resources import files
from string import Template


def starter(template: str, /, **values: object) -> str:
    """A starter file with its `$blanks` filled in."""
    text = files(__name__).joinpath(f"{template}.txt").read_text("utf-8")
    return Template(text).substitute(values)
