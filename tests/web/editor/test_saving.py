"""A save never spoils another file's rules unasked, and unsaved drafts are kept."""

import json
import os
from pathlib import Path

import pytest

import koikoi
from support import posix_only

NANA = "extends: standard\nyaku:\n  geese: {needs: [geese, moon], points: 4}\n"
BARE = "extends: standard\n"


@pytest.fixture
def post(server, write):
    write("nana.yaml", NANA)
    return lambda action, **body: server.owner.post(f"/editor/{action}", json=body).json()


@posix_only
def test_no_file_that_a_draft_is_built_on_is_written_over(post, write):
    write("sub/mum.yaml", "extends: ../nana.yaml\n")
    write("mod.yaml", "mods: [sub/mum.yaml, nana.yaml]\n")
    Path("link.yaml").symlink_to("nana.yaml")
    os.link("nana.yaml", "twin.yaml")
    version = post("open", file="nana.yaml")["version"]
    texts = ["extends: ./nana.yaml", "Extends: sub\\mum.yaml", "extends: link.yaml"]
    texts += [f"{BARE}mods: [oni, nana.yaml]", f"{BARE}mods: mod.yaml", "extends: twin.yaml"]
    for text in texts:
        for name in ("nana.yaml", "link.yaml", "twin.yaml"):
            answer = post("save", file=name, text=text, version=version)
            assert f"built on {name}" in answer["conflict"]
            assert answer["version"] is None
            assert Path(answer["base"]).samefile("nana.yaml")
    unreadable = post("save", file="nana.yaml", text="extends: nana.yaml\nyaku: {", version=None)
    assert unreadable["version"] is None
    assert Path("nana.yaml").read_text() == NANA


def test_the_files_that_a_save_would_break_are_named_and_no_others(post, write):
    write("child.yaml", "extends: nana.yaml\nyaku: {geese: {points: 9}}\n")
    write("sub/grandchild.yaml", "extends: ../child.yaml\n")
    write("as-mod.yaml", f"{BARE}mods: [nana.yaml]\nyaku: {{geese: off}}\n")
    write("example.yaml", "extends: nana.yaml\nexamples: [{captured: [geese, moon], score: 4}]\n")
    write("unharmed.yaml", "extends: nana.yaml\nrounds: 3\n")
    write("broken-already.yaml", "extends: nana.yaml\nrounds: many\n")
    breaks = post("before-saving", file="nana.yaml", text=BARE)["breaks"]
    named = [sentence.split(":")[0].removeprefix("It would break ") for sentence in breaks]
    assert sorted(named) == ["as-mod.yaml", "child.yaml", "example.yaml", "sub/grandchild.yaml"]
    assert post("before-saving", file="nana.yaml", text=NANA + "rounds: 6\n")["breaks"] == []
    assert Path("nana.yaml").read_text() == NANA


def test_a_file_named_json_is_written_as_json(post):
    text = "name: 10\nExtends: standard\nrounds: 06  # half\nyaku: {chaff: off}\n"
    assert "comments" in post("before-saving", file="rules.json", text=text)["losses"][0]
    assert post("before-saving", file="rules.yaml", text=text)["losses"] == []
    saved = post("save", file="rules.json", text=text, version=None)
    written = Path("rules.json").read_text()
    assert saved["text"] == written
    expected = {"name": "10", "extends": "standard", "rounds": 6, "yaku": {"chaff": False}}
    assert json.loads(written) == expected
    assert koikoi.load_variant("rules.json").rounds == 6
    assert "line 1" in post("save", file="bad.json", text="rounds: [", version=None)["refused"]
    assert not Path("bad.json").exists()
    typed = '{"extends": "standard",}'
    assert post("save", file="typed.json", text=typed, version=None)["text"] == typed


def test_a_new_draft_goes_by_no_made_up_file_name(post, server, write):
    write("our-rules.yaml", NANA)
    new = post("start", parent="./our-rules.yaml")
    assert post("view", file=new["file"], text=new["text"])["problems"] == []
    assert post("view", file=new["file"], text=BARE)["sheet"]["title"] == "Our rules"
    refused = post("play", file=new["file"], text="rounds: many")["refused"]
    assert refused.startswith("Our rules, line 1")
    brought = server.owner.post("/editor/bring-in?name=Dad.yaml", content=BARE).json()
    assert post("view", file=brought["file"], text=BARE)["sheet"]["title"] == "Dad"


def test_a_draft_is_forgotten_only_in_the_state_that_was_seen(post, server):
    def keep(name, edited, replaces=None):
        words = {"title": "", "about": "", "text": f"rounds: {edited}", "replaces": replaces}
        post("keep", id=name, edited=edited, file="nana.yaml", version=None, **words)

    def listed():
        return [(one["id"], one["edited"]) for one in server.owner.get("/editor/drafts").json()]

    keep("a", 2)
    keep("a", 1)
    keep("b", 3, {"id": "a", "edited": 1})
    post("forget", id="b", edited=2)
    assert listed() == [("b", 3), ("a", 2)]
    assert post("resume", id="a")["text"] == "rounds: 2"
    keep("c", 4, {"id": "a", "edited": 2})
    post("forget", id="b", edited=3)
    assert listed() == [("c", 4)]


@pytest.mark.parametrize("typed", ["off", "Off ", ""])
def test_off_for_ones_own_words_brings_koikois(post, typed):
    text = "extends: go-stop\nmodifiers: {gwang-bak: {times: 3, description: Triple.}}\n"
    edit = {"do": "set", "route": ["modifiers", "gwang-bak", "description"], "value": typed}
    shown = post("edit", file="a.yaml", text=text, edit=edit)
    lines = [line for lines in shown["sheet"]["sections"].values() for line in lines]
    [line] = [line for line in lines if line.startswith("Gwang-bak")]
    assert "bright" in line
    assert "double" not in line
    assert shown["problems"] == []
