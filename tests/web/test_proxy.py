"""The manual's nginx configuration, run for real on loopback with a certificate made here."""

import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from support import ROOT, needed
from support.browsing import PHONE
from support.clicking import answer, moment
from support.serving import eventually, laid_table, moves_saved

FRAME = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
  client_body_temp_path .; proxy_temp_path .;
  fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  %s
}
"""


@pytest.fixture
def proxied(serve):
    """A server behind the proxy, and the proxy's address."""
    nginx = needed(shutil.which("nginx") or shutil.which("/usr/sbin/nginx"), "nginx")
    certify = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out cert.pem"
    subprocess.run(
        [needed(shutil.which("openssl"), "openssl"), *certify.split()],
        check=True,
        capture_output=True,
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
        server = serve("--public-url", public := f"https://127.0.0.1:{port}")
    manual = (ROOT / "docs/serving.md").read_text("utf-8")
    [block] = re.findall(r"```text\n(server {.*?)```", manual, re.DOTALL)
    for written, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "127.0.0.1:8787": f"127.0.0.1:{server.port}",
        "/etc/ssl/koi.example/": "",
    }.items():
        assert written in block
        block = block.replace(written, here)
    Path("nginx.conf").write_text(FRAME % block)
    with subprocess.Popen([nginx, "-p", Path.cwd(), "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            eventually(Path("nginx.pid").exists)
            yield server, public
        finally:
            proxy.terminate()


@pytest.mark.slow
def test_the_owner_invites_and_a_friend_plays_through_a_proxy_with_tls(proxied, visit):
    server, public = proxied
    place = laid_table(
        ["human", "human"], names=["Aki", "Ben"], overrides={"first_dealer": "second-seat"}
    )
    owner = visit(f"{public}{place}?key={server.secret}", ignore_https_errors=True)
    assert owner.url == public + place
    assert [cookie["secure"] for cookie in owner.context.cookies()] == [True]
    owner.get_by_role("button", name="Invite").click()
    owner.get_by_label("Who plays Ben").select_option("friend")
    owner.get_by_role("button", name="Give the seat").click()
    owner.get_by_role("img", name="QR code for Ben").wait_for()
    link = owner.get_by_label("Link for Ben", exact=True).input_value()
    assert link.startswith(f"{public}{place}?key=")
    guest = visit(link, PHONE, ignore_https_errors=True)
    answer(guest, moment(guest))
    assert moves_saved(place)
