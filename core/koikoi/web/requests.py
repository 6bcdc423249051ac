"""Reads what a request sends or names, within the limits."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from starlette.requests import HTTPConnection, Request

from koikoi.util.messages import code, msg
from koikoi.web import limits
from koikoi.web.payloads import parsed, validated
from koikoi.web.refusals import RefusedError


async def json_of(request: Request, schema: Mapping[str, Any], *, is_upload: bool = False) -> Any:
    """The validated body. Parsing blocks the event loop, so only an upload may be large."""
    body = await body_of(request, limits.UPLOAD if is_upload else limits.REQUEST)
    return validated(parsed(body), schema)


async def body_of(request: Request, limit: int = limits.UPLOAD) -> bytes:
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > limit:
            size = f"{limit // 2**20} MiB" if limit >= 2**20 else f"{limit // 2**10} KiB"
            raise RefusedError(msg("That is over the limit of {size}.", size=code(size)), 413)
    return bytes(body)


def file_named(connection: HTTPConnection, folder: Path, missing: RefusedError) -> Path:
    """The JSON file in `folder` that the address names."""
    path = folder / f"{connection.path_params['name']}.json"
    if path.parent != folder or not os.path.isfile(path):  # noqa: PTH113 - never raises
        raise missing
    return path
