"""A plugin's labels, reasons and rule text reach each reader in their language."""

import pytest

import koikoi
from koikoi.hooks.loading import plugin_of
from koikoi.hooks.rule_text import rule_text
from koikoi.util.messages import localized, render

SOURCE = """
    from koikoi.effects import *

    @hookimpl
    def koikoi_options_schema():
        return Schema(fee=Schema.number({"en": "The fee", "ko": "참가비"}, 2))

    @hookimpl
    def koikoi_rule_text(options):
        yield {"en": "The dealer may tip.", "ko": "선은 팁을 줄 수 있습니다."}
        yield msg({"en": "It is {card}.", "ko": "{card}을(를) 씁니다."}, card=DECK[0])
        yield "Only in English."

    @hookimpl
    def koikoi_after_deal(table):
        answers = [NewMove("tip", label={"en": "Tip", "ko": "팁 주기"}), "keep"]
        return Ask({"en": "A tip?", "ko": "팁을 줄까요?"}, answers, table.dealer)

    @hookimpl
    def koikoi_make_move(options, table):
        return Pay(options["fee"], by=table.seat, why={"en": "a tip", "ko": "팁"})

    @hookimpl
    def koikoi_validate():
        yield Problem({"en": "odd", "ko": "이상함"}, {"ko": "고치세요"}, severity="warning")
"""


@pytest.fixture
def variant(plugin):
    return koikoi.load_variant("standard", **plugin(SOURCE))


def test_rule_text(variant):
    paragraphs = rule_text(plugin_of(variant, "house"), variant)
    assert paragraphs == ["The dealer may tip.", "It is crane.", "Only in English."]
    korean = ["선은 팁을 줄 수 있습니다.", "송학 광을 씁니다.", "Only in English."]
    assert localized(paragraphs, "ko") == korean
    assert render(paragraphs[0], "ja") == "The dealer may tip."


def test_a_question_its_answers_and_a_reason(variant):
    match = koikoi.Match(variant, seed=1)
    decision = koikoi.describe(match, match.seat, lang="ko").decision
    assert "팁을 줄까요?" in decision.note
    assert [choice.label for choice in decision.choices] == ["팁 주기", "Keep"]
    match.apply("do tip")
    assert "팁" in koikoi.describe(match, 0, lang="ko").log[-1].text
    assert "a tip" in koikoi.describe(match, 0).log[-1].text
    assert "팁" not in str(match.record().to_document())


def test_a_problem(variant):
    [warning] = variant.warnings
    assert "odd" in warning.message
    assert "이상함" in render(warning.message, "ko")
    assert warning.hint == "고치세요"


def test_a_mapping_that_is_not_by_language_is_refused_at_its_line(plugin):
    source = """
        from koikoi.effects import *

        @hookimpl
        def koikoi_after_deal():
            return Pay(1, by=0, why={"en": 3})
    """
    with pytest.raises(koikoi.PluginError, match=r"house.py:7: .*must map languages to text"):
        koikoi.Match(koikoi.load_variant("standard", **plugin(source)))
