"""A plugin's options, as its hooks are given them."""

import copy
from collections.abc import Mapping
from typing import Any

from koikoi.util.text import fold


class Options(dict[str, Any]):
    """A copy, so that a hook cannot change what is saved. Keys match loosely, schema or not."""

    def __init__(self, options: Mapping[str, Any]) -> None:
        super().__init__(copy.deepcopy(dict(options)))

    def __missing__(self, key: str) -> Any:
        for written, value in self.items():
            if isinstance(key, str) and fold(written) == fold(key):
                return value
        raise KeyError(key)

    def __contains__(self, key: object) -> bool:
        return isinstance(key, str) and fold(key) in map(fold, self)

    def get(self, key: str, default: Any = None, /) -> Any:
        try:
            return self[key]
        except KeyError:
            return default
