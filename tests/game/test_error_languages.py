"""An error is English as a string, and keeps its other languages through every wrapping."""

import pickle

import pytest

import koikoi
from koikoi.util.messages import as_text, render
from support import played, standard


@pytest.mark.parametrize(
    ("lang", "words"),
    [
        ("en", "deal 1: the cards are not the deck of 48: moon is missing"),
        ("ja", "芒に月がありません"),
        ("ko", "공산 광이 없습니다"),
        ("zh", "缺少芒上月"),
    ],
)
def test_a_damaged_record_names_the_lost_card_for_each_reader(lang, words):
    document = played(standard(rounds=1)).record().to_document()
    deal = document["deals"][0]
    spare = deal["stock"].pop()
    for pile in (*deal["hands"], deal["field"], deal["stock"]):
        pile[:] = [spare if card == "moon" else card for card in pile]
    with pytest.raises(koikoi.RecordError) as caught:
        koikoi.load_record(document)
    from_a_worker = pickle.loads(pickle.dumps(caught.value))
    assert words in render(as_text(from_a_worker), lang)
    assert type(str(from_a_worker)) is str


def test_a_difference_is_told_in_the_readers_language():
    document = played(standard(rounds=1)).record().to_document()
    document["deals"][-1]["points"] = document["totals"] = [99, 0]
    [found] = koikoi.load_record(document).differences
    assert str(found).endswith("The deal counts as it was saved: +99, 0.")
    assert "points are [99, 0], and the rules give [" in found.problem
    assert "保存されたとおり+99、0" in render(as_text(found), "ja")
    assert "기록된 점수는 [99, 0]" in render(found.problem, "ko")


def test_a_plugins_own_exception_is_quoted_as_python_gave_it(plugin):
    source = "@hookimpl\ndef koikoi_after_deal(): raise ValueError('{no} luck')"
    with pytest.raises(koikoi.PluginError) as caught:
        koikoi.Match(koikoi.load_variant("standard", **plugin(source)), 0)
    said = render(as_text(caught.value), "ja")
    assert said.endswith(
        "プラグイン house：koikoi_after_deal：ValueError が発生しました：{no} luck"
    )
