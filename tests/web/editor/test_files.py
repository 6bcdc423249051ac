"""Opening and saving, and the bounds of the folder."""

import os
from pathlib import Path

import pytest

from support import posix_only
from support.serving import key_in

SECRET = "name: Kept from the browser\nextends: standard\n"


@pytest.fixture
def post(serve, write):
    """Ask a server of `served`, beside which lies a file that it must never touch."""
    write("outside.yaml", SECRET)
    write("served/ours.yaml", "extends: standard\n")
    server = serve("served")

    def post(action, **body):
        return server.owner.post(f"/editor/{action}", json=body)

    post.server = server
    return post


@pytest.mark.slow
def test_a_file_is_saved_as_it_was_written_but_for_the_line_that_changed(post, write):
    original = "\ufeff# 家\r\nExtends:   standard\r\nRounds : 06  # 半年\r\n".encode()
    write("served/家.yaml", original)
    draft = post("open", file="./家.yaml").json()
    edit = {"do": "set", "route": ["rounds"], "value": 3}
    text = post("edit", file=draft["file"], text=draft["text"], edit=edit).json()["text"]
    link = post("download", file=draft["file"], text=text).json()["link"]
    assert post("save", **draft | {"text": text}).json()["conflict"] is None
    assert Path("served/家.yaml").read_bytes() == original.replace(b"06", b"3")
    assert post.server.owner.get(link).content == original.replace(b"06", b"3")


def test_nothing_is_written_over_without_asking(post):
    file = Path("served/ours.yaml")
    draft = post("open", file="ours.yaml").json() | {"text": "rounds: [not even YAML"}
    file.write_text("extends: nintendo\n")
    assert "there already" in post("save", **draft | {"version": None}).json()["conflict"]
    asked = post("save", **draft).json()
    assert "changed elsewhere" in asked["conflict"]
    assert file.read_text() == "extends: nintendo\n"
    assert post("save", **draft | {"version": asked["version"]}).json()["conflict"] is None
    assert file.read_text() == draft["text"]


def test_a_file_that_cannot_be_taken_is_refused_by_place_and_cause(post, write):
    write("served/old.yaml", "extends: standard\nname: 家\n".encode("shift_jis"))
    assert (
        "old.yaml, line 2: this file's encoding" in post("open", file="old.yaml").json()["refused"]
    )
    assert "no file 'gone.yaml'" in post("open", file="gone.yaml").json()["refused"]
    refused = post("save", file="ours.yaml/a.yaml", text="", version=None).json()["refused"]
    assert "ours.yaml/a.yaml cannot be" in refused
    refused = post("save", file="big.yaml", text="家" * 350_000, version=None).json()["refused"]
    assert "limit of 1 MiB" in refused
    assert sorted(path.name for path in Path("served").iterdir()) == ["old.yaml", "ours.yaml"]


@posix_only
@pytest.mark.slow
def test_no_name_reads_or_writes_outside_the_folder_or_any_other_kind_of_file(post, write):
    write("served/house.py", "# code\n")
    Path("served/link.yaml").symlink_to("../outside.yaml")
    Path("served/dangling.yaml").symlink_to("../new.yaml")
    Path("served/code.yaml").symlink_to("house.py")
    Path("served/up").symlink_to("..")
    outside = str(Path("outside.yaml").resolve())
    names = ["../outside.yaml", "../new.yaml", outside, "link.yaml", "dangling.yaml", "up/new.yaml"]
    names += ["house.py", "new.py", "code.yaml", ".hidden.yaml", "a\0.yaml", ""]
    for name in names:
        draft = {"file": name, "text": "extends: outside.yaml"}
        answers = [post("open", file=name), post("save", **draft, version=None)]
        answers += [post(action, **draft) for action in ("view", "download", "sheet", "play")]
        assert {answer.status_code for answer in answers} <= {400, 403}, name
    assert Path("outside.yaml").read_text() == SECRET
    assert Path("served/house.py").read_text() == "# code\n"
    assert not [*Path().glob("new.*"), *Path("served").glob("new.*")]

    os.mkfifo("served/pipe.yaml")
    assert "not an ordinary file" in post("open", file="pipe.yaml").json()["refused"]


@posix_only
@pytest.mark.slow
def test_a_drafts_text_cannot_name_a_file_or_a_plugin_from_outside(post, write):
    Path("served/link.yaml").symlink_to("../outside.yaml")
    write("served/relay.yaml", "extends: standard\nmods: [../outside.yaml]\n")
    for name in ("../outside.yaml", Path("outside.yaml").resolve(), "link.yaml", "relay.yaml"):
        for text in (f"extends: {name}", f"extends: standard\nmods: [{name}]"):
            shown = post("view", file="draft.yaml", text=text)
            assert "outside the folder" in shown.json()["problems"][0]["message"]
            assert "Kept from" not in shown.text
            for action in ("play", "sheet"):
                assert "outside the folder" in post(action, file="a.yaml", text=text).text

    write("served/trap.py", "open('ran', 'w')")
    shown = post("view", file="draft.yaml", text="extends: standard\nplugins: {trap: on}").json()
    assert "not installed" in shown["problems"][0]["message"]
    assert not Path("served/ran").exists()


@pytest.mark.slow
def test_a_guest_has_no_editor(post):
    server = post.server
    talk = server.socket(f"{server.new_table(('human', 'friend'))}/socket")
    key = key_in(talk.until("table")["invitations"][0])
    link = post("sheet", file="a.yaml", text="extends: standard").json()["link"]
    for query in ({}, {"key": key}):
        assert server.guest.get(link, params=query).status_code == 403
        assert server.guest.get("/editor", params=query).status_code == 403
        opening = server.guest.post("/editor/open", params=query, json={"file": "ours.yaml"})
        assert opening.status_code == 403
