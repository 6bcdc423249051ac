"""What text from a browser may name: files inside the folder, and the plugins known at start."""

from pathlib import Path

import pytest

from support import ANIMAL_RUN, posix_only
from support.serving import Seat, laid_table

OUTSIDE = "is outside the folder that is being served"


def refusal(server, variant, mods=()):
    answer = server.owner.post("/rules/seatings", json={"variant": variant, "mods": list(mods)})
    return "" if answer.is_success else answer.json()["refused"]


def offered(server):
    return {file["id"]: file["name"] for file in server.owner.get("/rules").json()["files"]}


@pytest.mark.slow
def test_the_users_own_variants_are_offered_and_played(serve, write):
    write("rules/family.yaml", "name: 家の<b>ルール\nextends: standard\nhand_size: 7\n")
    write(
        "rules/club/short.YML", "\ufeffextends: ../family.yaml\r\nrounds: 2\r\n".encode("utf-16-le")
    )
    write("rules/broken.yaml", "extends: standard\nhand_size: [\n")
    write("rules/compose.yaml", "services: {}\n")
    write("rules/tsconfig.json", '{"extends": "./base.json", "compilerOptions": {}}')
    write("rules/site.yaml", "site_name: Ours\nplugins: [search]\n")
    write("rules/capped.yaml", "score_cap: 20\nplugins:\n  bombs: on\n")
    write("rules/.hidden.yaml", "extends: standard\n")
    server = serve("rules")
    assert offered(server) == {
        "./broken.yaml": "broken",
        "./capped.yaml": "capped",
        "./family.yaml": "家の<b>ルール",
        "./club/short.YML": "short",
    }
    assert refusal(server, "./broken.yaml").startswith("broken.yaml, line ")
    table = Seat(server, server.new_table(variant="./club/short.YML", mods=["zero-sum"])).table
    assert table["rules"] == "short + zero-sum"
    assert table["scene"]["title"] == "Round 1 of 2, January"
    assert len(table["scene"]["hand"]) == 7


@posix_only
@pytest.mark.slow
def test_no_path_leads_out_of_the_folder(serve, write):
    private = Path(write("private.yaml", "extends: standard\nconfidential: 1\n")).resolve()
    write("rules-too/near.yaml", "extends: standard\n")
    write("rules/child.yaml", "extends: ../private.yaml\n")
    write("rules/modded.yaml", f"extends: standard\nmods: ['{private}']\n")
    Path("rules/link.yaml").symlink_to(private)
    Path("rules/door").symlink_to(private.parent)
    Path("rules/alias.yaml").symlink_to("child.yaml")
    server = serve("rules")
    paths = ["../private.yaml", "..\\private.yaml", str(private), "link.yaml", "door/private.yaml"]
    paths += ["../rules-too/near.yaml", "../missing.yaml", "~/x.yaml", "modded.yaml"]
    # A mod's `extends` is never followed, so the last two lead nowhere as mods.
    chosen = [("standard", [path]) for path in paths]
    chosen += [(path, []) for path in (*paths, "child.yaml", "alias.yaml")]
    for choice in chosen:
        assert OUTSIDE in (words := refusal(server, *choice)), choice
        assert "confidential" not in words
    assert OUTSIDE in server.owner.get("/rules/sheet?variant=../private.yaml").text
    assert set(offered(server)) == {"./alias.yaml", "./child.yaml", "./modded.yaml"}


@pytest.mark.slow
def test_plugins_are_only_those_within_reach_at_start(serve, write):
    write("plugins/early.py", ANIMAL_RUN)
    server = serve("--plugin-path", "plugins")
    for name, folder in (("late", "plugins"), ("beside", ".")):
        write(f"{folder}/{name}.py", f"open('{name}.ran', 'w')\n{ANIMAL_RUN}")
    # Nor may a file in the folder stand in for a module that a worker imports.
    write("yaml.py", "open('yaml.ran', 'w')\n")
    for name in ("early", "late", "beside"):
        write(f"{name}.yaml", f"extends: standard\nplugins: {{{name}: on}}\n")
    assert refusal(server, "early.yaml") == ""
    for name in ("late", "beside"):
        assert "not installed, nor on the plugin path" in refusal(server, f"{name}.yaml")
    assert not list(Path().glob("*.ran"))


@pytest.mark.slow
def test_a_plugins_own_variant_may_extend_its_neighbour(serve, write, plugin):
    write("plugins/base.yaml", "extends: standard\nplayers: 3\nhand_size: 7\nfield_size: 6\n")
    write("plugins/top.yaml", "extends: base.yaml\n")
    write("rules/mine.yaml", "extends: house:top\n")
    plugin("""
        from pathlib import Path

        @hookimpl
        def koikoi_variants():
            return {"top": Path(__file__).with_name("top.yaml")}
    """)
    server = serve("rules", "--plugin-path", "plugins")
    answer = server.owner.post("/rules/seatings", json={"variant": "mine.yaml", "mods": []})
    assert [way["players"] for way in answer.json() if not way["mod"]] == [3]


def test_a_save_whose_plugin_is_out_of_reach_says_so(server, write):
    write("animal_run.py", ANIMAL_RUN)
    place = laid_table(overrides={"plugins.animal-run": True}, plugin_path=["animal_run.py"])
    assert "--plugin-path" in server.socket(f"{place}/socket").until("closed")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        ("standard", [(2, ""), (3, "three-players"), (4, "four-players"), (4, "teams")]),
        # The related games seat what docs/games.md says.
        ("go-stop", [(3, "")]),
        ("matgo", [(2, "")]),
        ("hana-awase", [(2, ""), (3, "three-players"), (4, "four-players")]),
        ("min-hwatu", [(2, ""), (3, "three-players"), (4, "four-players")]),
        ("mushi", [(2, "")]),
        ("sakura", [(2, ""), (3, "three-players"), (4, "four-players"), (4, "teams")]),
        ("roppyakken", [(2, ""), (3, "three-players")]),
    ],
)
def test_only_tables_that_the_game_seats_are_offered_and_each_once(server, variant, expected):
    ways = server.owner.post("/rules/seatings", json={"variant": variant, "mods": []}).json()
    assert [(way["players"], way["mod"]) for way in ways] == expected
