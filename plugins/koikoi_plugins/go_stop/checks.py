"""What Go-Stop's rules need of the rest of a variant."""

from collections.abc import Iterator

from koikoi import Options, Problem, Variant, msg
from koikoi_plugins.go_stop.options import BASE


def problems(options: Options, variant: Variant) -> Iterator[Problem]:
    if "stake" not in variant.counters:
        yield Problem(
            msg("a fixed win is multiplied by the stake"), msg("Switch on carried-stake.")
        )
    if "bombs" in variant.plugins:
        yield Problem(
            msg("it has bombs of its own"), msg("Switch off the plugin bombs."), "plugins.bombs"
        )
    if variant.capture != "after-flip":
        yield Problem(msg("a ppeok needs capture: after-flip"), msg("Set that."), "capture")
    if "chongtong" in variant.deal_checks:
        yield from _chongtong_problems(options, variant)
    for yaku in options["sale"]["yaku"]:
        if yaku not in variant.yaku:
            yield Problem(
                msg("there is no yaku {id} to sell", id=yaku),
                msg("Use the id that it has under yaku."),
                "plugins.go-stop.sale.yaku",
            )


def _chongtong_problems(options: Options, variant: Variant) -> Iterator[Problem]:
    """The deal check pays a dealt chongtong before this plugin sees it."""
    price, key = options["pays"]["chongtong"], "plugins.go-stop.pays.chongtong"
    formula = f'{price} * counter("stake")'
    agrees = str(variant.deal_checks["chongtong"].points).replace(" ", "") == formula.replace(
        " ", ""
    )
    switch_off = msg("Under deal_checks, set chongtong: off.")
    if options["chongtong_is_optional"]:
        yield Problem(
            msg("the deal check pays a chongtong before its holder can choose"), switch_off
        )
    elif not price:
        yield Problem(
            msg("the deal check still pays a dealt chongtong"), switch_off, key, "warning"
        )
    elif price != BASE and not agrees:
        yield Problem(
            msg("a dealt chongtong pays the points of its deal check, and not this price"),
            msg("Under deal_checks, give chongtong the points {formula}.", formula=formula),
            key,
            "warning",
        )
