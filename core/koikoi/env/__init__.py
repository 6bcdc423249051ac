"""A PettingZoo environment for any variant. It needs the extra `rl`: pip install "koikoi[rl]"."""

import koikoi.kernel  # noqa: F401 - comes first, as it chooses compiled or interpreted modules

try:
    from koikoi.env.encoding import Encoding
    from koikoi.env.episodes import env
except ModuleNotFoundError as error:
    error.add_note('koikoi.env needs the extra rl: pip install "koikoi[rl]"')
    raise

__all__ = ["Encoding", "env"]
