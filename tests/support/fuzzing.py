"""Seeded fuzzers. Each tries one input, and raises unless it loads or gets a located error."""

import json
import re
from functools import cache

import koikoi
from koikoi.presentation.sheets.rule_sheet import rule_sheet
from support import PLUGINS, ROOT, played, random_rules

SCRAPS = [
    *": - [ ] { } , ' \" # & * ! | > ? % @ ` \\ ( ) = . ~ ---".split(),  # noqa: SIM905
    *"... << &a *a !!str ： “ é 松 😀".split(),  # noqa: SIM905
    *"off on null yes 0 -1 08 1e3 7.5 0x10 ８ ² 99999999999999999999 any round-month".split(),  # noqa: SIM905
    *"when points needs replaces add times count of extends mods yaku cards plugins".split(),  # noqa: SIM905
    *(
        "\n",
        "\n  ",
        "\t",
        " ",
        "\u3000",
        "\r",
        "\x00",
        "\x1b",
        "\x85",
        "\ufeff",
        '"\\ud800"',
        "[]",
        "{}",
    ),
]
VALUES = [
    None,
    True,
    False,
    0,
    -1,
    2,
    1.5,
    10**30,
    "",
    "x",
    "off",
    "crane",
    "\ud800",
    "a\0/b",
    [],
    {},
    [[]],
    [None],
    {"": {}},
]


def mangled(text, rng):
    for _ in range(rng.choice([1, 1, 2, 4])):
        pieces = re.findall(r"[\w-]+|.|\n", text) or [""]
        at = rng.randrange(len(pieces))
        pieces[at : at + rng.choice([0, 1, 1, 3])] = rng.choice(
            [[], [rng.choice(SCRAPS)], [rng.choice(pieces)]]
        )
        text = "".join(pieces)
    return text


def mangled_data(data, rng):
    """Change one value, somewhere in a document."""
    holder = data
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (holder[key] and isinstance(holder[key], dict | list)) or rng.random() < 0.2:
            break
        holder = holder[key]
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = (
            mangled(holder[key], rng)
            if isinstance(holder[key], str) and rng.random() < 0.7
            else rng.choice(VALUES)
        )
    return data


@cache
def variant_texts():
    return [path.read_text("utf-8") for path in sorted((ROOT / "variants").rglob("*.yaml"))]


def fuzz_variant(rng, folder):
    if rng.random() < 0.2:
        document = random_rules.variant(rng) | {"plugins": {rng.choice(PLUGINS): {}}}
        data = json.dumps(mangled_data(document, rng)).encode()
    else:
        data = mangled(rng.choice(variant_texts()), rng).encode(
            rng.choice(["utf-8"] * 20 + ["utf-16", "cp932"]), "replace"
        )
    (path := folder / "fuzzed.yaml").write_bytes(data)
    try:
        variant = koikoi.load_variant(path)
    except koikoi.VariantError as error:
        located(error.diagnostics)
    else:
        if rng.random() < 0.05:
            located(koikoi.validate(path))
            rule_sheet(variant)


def located(diagnostics):
    for found in diagnostics:
        assert found.line >= 1, found
        assert found.column >= 1, found
        assert found.hint, found


def fuzz_formula(rng, folder):
    text = mangled(random_rules.formula(rng, ["pair"], depth=3), rng)
    yaku = "cards: {boar: {lucky: 1}}\nyaku: {pair: {needs: [crane], points: 1}}"
    (path := folder / "formula.yaml").write_text(
        f"{yaku}\nmodifiers: {{m: {{name: M, add: {json.dumps(text)}}}}}"
    )
    try:
        koikoi.load_variant(path).score(["crane"])
    except koikoi.VariantError as error:
        located(error.diagnostics)
    except koikoi.RuleError as error:
        assert error.rule.startswith("modifiers.m")  # noqa: PT017


@cache
def record_texts():
    small = {"rounds": 2, "yaku": {"five": {"needs": [{"count": 3, "of": "animal"}], "points": 1}}}
    records = [played(koikoi.load_variant(small), 1).record().to_document()]
    records.append(
        played(koikoi.load_variant("dojo"), 2).record().to_document() | {"variant": "dojo"}
    )
    wild = koikoi.load_variant(small | {"plugins": {"wild-lightning": True}})
    return [json.dumps(record) for record in (*records, played(wild, 3).record().to_document())]


def fuzz_record(rng, folder):
    text = rng.choice(record_texts())
    text = (
        mangled(text, rng)
        if rng.random() < 0.4
        else json.dumps(mangled_data(json.loads(text), rng))
    )
    (path := folder / "fuzzed.json").write_bytes(text.encode("utf-8", "replace"))
    try:
        koikoi.load_record(path)
    except koikoi.RecordError as error:
        places = r":\d+:\d+|deal \d+|variant|plugins|format|players|seats|seed|totals"
        places += "|deals|record|key|file|requires|needs koikoi"
        assert str(error).startswith(str(path)), error  # noqa: PT017
        assert re.search(places, str(error).removeprefix(str(path))), error  # noqa: PT017


FUZZERS = {"variant": fuzz_variant, "formula": fuzz_formula, "record": fuzz_record}
