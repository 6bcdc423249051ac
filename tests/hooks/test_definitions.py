"""However a hook is defined, it runs or it is an error."""

import pytest

import koikoi
from support import played, refusal

YAKU = "@hookimpl\ndef koikoi_yaku(): return [Yaku('a', points=3)]\n"
EVENT = "def koikoi_event(event): pass\n"
BARE = "def bare(f):\n    return lambda *given: f(*given)\n"
BODY = "def koikoi_yaku(options): yield Yaku('a', points=3)\n"


def indented(source):
    return "".join(f"    {line}\n" for line in source.splitlines())


# The `plugin` fixture puts one import line above each source.
@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (YAKU + YAKU, 4, "defined twice, so the one at line 2"),
        (YAKU + "def koikoi_yaku(): return []", 4, "defined twice"),
        ("if True:\n" + indented(YAKU + YAKU), 5, "defined twice"),
        (YAKU + "koikoi_yaku = []", 4, "replaced here"),
        (YAKU + "del koikoi_yaku", 4, "replaced here"),
        (YAKU + "from os import sep as koikoi_yaku", 4, "replaced here"),
        (YAKU + "def setup():\n" + indented("@hookimpl\n" + EVENT), 5, "inside the function setup"),
        (YAKU + 'if __name__ == "__main__":\n' + indented("@hookimpl\n" + EVENT), 5, "__main__"),
        ("@hookimpl\nasync " + EVENT, 2, "is async"),
        ("@hookimpl\nasync " + BODY, 2, "is async"),
        ("import functools\n@hookimpl\n@functools.cache\nasync " + EVENT, 3, "is async"),
        ("@hookimpl\ndef koikoi_event(event): yield", 2, "has a yield"),
        ("@hookimpl\ndef koikoi_may_stop(): yield False", 2, "has a yield"),
        (BARE + "@bare\n" + YAKU, 4, "hidden by @bare"),
        (BARE + "@hookimpl\n@bare\n" + BODY, 3, "hidden by bare"),
    ],
)
def test_a_hook_that_would_never_run_is_an_error(plugin, source, line, words):
    [error] = refusal("standard", **plugin(source))
    assert error.code == "plugin-failed"
    assert f"house.py:{line}: plugin house: " in error.message
    assert words in error.message


def test_a_wrapper_cannot_hide_that_an_event_is_never_handled(plugin):
    wrapper = "import functools\ndef logged(f): return functools.wraps(f)(lambda *a: f(*a))\n"
    variant = koikoi.load_variant(**plugin(wrapper + "@hookimpl\n@logged\nasync " + EVENT))
    with pytest.raises(koikoi.PluginError, match=r"house\.py:4: .* never runs"):
        played(variant)


@pytest.mark.parametrize(
    "source",
    [
        "@hookimpl\n@cache\n" + BODY,
        "@cache\n@hookimpl\n" + BODY,
        "@hookimpl\n@lru_cache(maxsize=2)\n" + BODY,
        "def f(n, options): return [Yaku('a', points=n)]\nkoikoi_yaku = hookimpl(partial(f, 3))",
        "def f(n, options): return [Yaku('a', points=n)]\nkoikoi_yaku = hookimpl(partial(f, n=3))",
        "class Rows:\n    def __call__(self): return [Yaku('a', points=3)]\n"
        "koikoi_yaku = hookimpl(Rows())",
        BODY + "koikoi_yaku = hookimpl(koikoi_yaku)",
        "if True:\n" + indented(YAKU) + "else:\n" + indented(YAKU),
        "def make():\n" + indented(YAKU + "return koikoi_yaku") + "koikoi_yaku = make()",
        YAKU
        + "def rows(first=koikoi_yaku): return first()\nkoikoi_yaku = hookimpl(lambda: rows())",
    ],
)
def test_a_wrapped_or_assembled_hook_works_each_time_it_is_loaded(plugin, source):
    arguments = plugin("from functools import *\n" + source)
    for _ in range(2):
        assert koikoi.load_variant(**arguments).score("crane").yaku == {"a": 3}


def test_a_cached_hook_works_in_play(plugin):
    source = (
        "import functools\n@hookimpl\n@functools.cache\ndef koikoi_payments(options): return 1, 2"
    )
    variant = koikoi.load_variant({"extends": "standard", "rounds": 1}, **plugin(source))
    assert played(variant).totals == (1, 2)
