"""The command group, and the handling of errors."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click
from click.exceptions import Exit, NoArgsIsHelpError

from koikoi.cli.global_options import DEBUG, debug_option, language_option
from koikoi.cli.streams import prepare_streams

INTERRUPTED = 130
# A check sets this in `ctx.meta`, so that `| head` cannot turn its failure into success.
CODE_IF_CUT_SHORT = "koikoi.code_if_cut_short"

# A command's module is imported only when it runs, so its summary stands here.
COMMANDS = {
    "play": "Play a match.",
    "serve": "Play in the browser, against bots or friends.",
    "list": "List the variants and mods that go by a name.",
    "new": "Write a commented starter variant.",
    "validate": "Check variants, and report every problem.",
    "show": "Show a variant's rules, or make a rule sheet to print.",
    "diff": "Say how two variants' rules differ.",
    "score": "Score captured cards, line by line.",
    "simulate": "Let bots play many matches, and report what the rules do.",
    "replay": "Show recorded matches move by move, or verify them.",
    "review": "Find the mistakes in a recorded match.",
    "plugins": "List plugins, or start a new one.",
    "schema": "Print the JSON Schema of variant files.",
}
# These print only for programs, so they do not offer `--lang`.
_UNTRANSLATED = {"schema"}


class _Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS and cmd_name not in self.commands:
            command = import_module(f"koikoi.cli.commands.{cmd_name}").command
            if cmd_name not in _UNTRANSLATED:
                command = language_option(command)
            self.add_command(debug_option(command))
        return self.commands.get(cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            from koikoi.cli.usage import unknown_command

            raise unknown_command(args[0], COMMANDS, ctx)
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            _refuse_repeats(click.Context(command, ctx, name), rest)
        return name, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _plain_errors(ctx):  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _plain_errors(ctx):
            return super().invoke(ctx)


def _refuse_repeats(ctx: click.Context, args: list[str]) -> None:
    """Refuse a single-valued option that is given twice. click would keep only the last."""
    values, _, given = ctx.command.make_parser(ctx).parse_args(list(args))
    for option, times in Counter(given).items():
        may_repeat = not isinstance(option, click.Option) or option.multiple or option.is_bool_flag
        if times > 1 and not may_repeat:
            from koikoi.cli.language import choose_language
            from koikoi.cli.usage import repeated

            if tags := values.get("lang"):  # click has not come to it yet
                choose_language(ctx, tags)
            raise repeated(option.opts[0], times, ctx)


@contextmanager
def _plain_errors(ctx: click.Context) -> Iterator[None]:
    """Turn whatever goes wrong into a message and an exit code."""
    try:
        yield
        sys.stdout.flush()  # so that a full disk or a closed pipe is met here
    except (NoArgsIsHelpError, Exit, click.Abort):
        raise
    except click.UsageError as error:
        from koikoi.cli.output import report_usage

        report_usage(error, error.ctx or ctx)
        ctx.exit(error.exit_code)
    except KeyboardInterrupt:
        ctx.exit(INTERRUPTED)
    except BrokenPipeError:  # the reader has what it wanted
        ctx.exit(ctx.meta.get(CODE_IF_CUT_SHORT, 0))
    except Exception as error:
        if ctx.meta.get(DEBUG):
            raise
        from koikoi.cli.output import report_error

        report_error(error)
        ctx.exit(1)


def _print_version(ctx: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        from koikoi import __version__
        from koikoi.kernel import kernel_mode

        click.echo(f"koikoi {__version__} (kernel: {kernel_mode()})")
        ctx.exit()


@click.group("koikoi", cls=_Root, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_print_version,
    help="Show the version, and whether the kernel is compiled.",
)
@language_option
@debug_option
def group() -> None:
    """Define, check and play house rules for Koi-Koi.

    Start with `koikoi serve` or `koikoi play`, or write your own rules with
    `koikoi new family.yaml`.
    """


def main() -> None:
    """Run the command line."""
    prepare_streams()
    group(prog_name="koikoi")
