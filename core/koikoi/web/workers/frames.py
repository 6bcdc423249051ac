"""What passes between the server and a worker: pickles, each after its length."""

import pickle
import struct
from dataclasses import dataclass

from koikoi.util.confinement import Confinement

LENGTH = struct.Struct("!Q")


@dataclass(frozen=True)
class Setup:
    """The first message that a worker receives."""

    confinement: Confinement
    niceness: int
    idle_seconds: float


def framed(value: object) -> bytes:
    data = pickle.dumps(value)
    return LENGTH.pack(len(data)) + data
