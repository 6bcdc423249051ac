"""`koikoi serve`"""

import re
import threading
import webbrowser
from pathlib import Path

import click

from koikoi.cli.options import plugin_path_option
from koikoi.cli.output import note, screen
from koikoi.hooks.discovery import Catalogue
from koikoi.util.messages import any_of, code, msg
from koikoi.web.listener import listen
from koikoi.web.server import serve, site_on

_USUAL_PORT = 8787


def _check_url(_ctx: click.Context, _option: click.Parameter, url: str | None) -> str | None:
    """Validate `--public-url`, and spell it as a browser does in the Origin header."""
    if url is None:
        return None
    parts = re.fullmatch(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:\d{1,5})?/?", url.lower())
    if parts is None:
        advice = msg("give a scheme and a host with no path, as in https://koi.example")
        raise click.BadParameter(advice)
    scheme, host, port = parts.groups("")
    is_default_port = (scheme, port) in (("http", ":80"), ("https", ":443"))
    return f"{scheme}://{host}{'' if is_default_port else port}"


@click.command("serve")
@click.argument(
    "folder", type=click.Path(exists=True, file_okay=False, path_type=Path), default="."
)
@click.option("--share", is_flag=True, help="Let phones on the same network join, by invitation.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help=f"0 picks a free one. Default: {_USUAL_PORT}, or the next that is free.",
)
@click.option("--host", metavar="ADDRESS", help="Listen here, and not on 127.0.0.1.")
@click.option(
    "--public-url", metavar="URL", callback=_check_url, help="The address of a proxy in front."
)
@click.option("--no-browser", is_flag=True, help="Print the address, and do not open it.")
@plugin_path_option
def command(
    folder: Path,
    share: bool,
    port: int | None,
    host: str | None,
    public_url: str | None,
    no_browser: bool,
    plugin_path: tuple[str, ...],
) -> None:
    """Play in the browser, against bots or friends.

    FOLDER, by default the current one, holds your own variants.
    """
    plugins, say = Catalogue(plugin_path), screen().say_whole
    host = host or ("0.0.0.0" if share else "127.0.0.1")
    with listen(host, _USUAL_PORT if port is None else port, may_move=port is None) as listener:
        site = site_on(listener, host, public_url, folder, plugins, screen(errors=True).lang)
        if port is None and listener.getsockname()[1] != _USUAL_PORT:
            note(
                msg(
                    "Port {port} is in use, so links saved earlier may not lead here.",
                    port=_USUAL_PORT,
                )
            )
        address, shared = f"{site.addresses.own}/?key={site.keys.secret}", site.addresses.shared
        # Translators: Let no other character touch the address, so that it can be clicked.
        say(msg("koikoi is at {address}", address=code(address)))
        say(msg("That address is yours alone. To invite a friend, use the page."))
        if shared:
            say(msg("Invitations lead to {addresses}.", addresses=any_of(map(code, shared))))
        elif share:
            note(
                msg(
                    "warning: {host} reaches no network here, so no other device can join.",
                    host=code(host),
                )
            )
        say(msg("Press Ctrl-C to stop. Every move is saved."))
        if not no_browser:
            # A browser in the terminal would not return until it is closed.
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        serve(site, listener)
