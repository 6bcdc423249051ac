"""Explains the typos that YAML either rejects with an obscure message or silently misreads."""

import re
from dataclasses import replace

from koikoi.loader.nodes import Place, Source
from koikoi.loader.report import Report
from koikoi.util.messages import any_of, code, msg
from koikoi.util.text import describe_character

_ODD_SPACES = "\u3000\u00a0\u2000-\u200a\u202f\u205f"
_INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff"
# YAML counts some of these as line breaks, which editors do not.
_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_ANY_ODD = re.compile(f"{_FORBIDDEN.pattern}|[\t{_ODD_SPACES}{_INVISIBLE}]")
_WORTH_A_LOOK = re.compile(f"{_ANY_ODD.pattern}|[|>]")
_ODD_INDENT = re.compile(f" *(?:-(?= ) *|-(?=[{_ODD_SPACES}]))?([\t{_ODD_SPACES}{_INVISIBLE}])")
_ODD_GAP = re.compile(f"""[ -]*[^:#'"]+:([{_ODD_SPACES}])""")
_BLANK_OR_COMMENT = re.compile(f"[ \t{_ODD_SPACES}{_INVISIBLE}]*(?=#|$)")
_OPENS_TEXT_BLOCK = re.compile(r"( *)[^#]*[:-] +[|>][-+0-9]{0,2}[ \t]*(?:#.*)?$")

_KEY = r"[ -]*(?P<key>[^\s:#=：'\"{\[-][^:#=：]{0,60}?)"
_KEY_TYPOS = (
    (
        re.compile(_KEY + r" *(?P<spot>：) *(?P<rest>.*)"),
        msg("this has a full-width colon '：' (U+FF1A)"),
    ),
    (
        re.compile(_KEY + r" *(?P<spot>=)(?!=) *(?P<rest>.*)"),
        msg("this has '=' where a colon belongs"),
    ),
    (
        re.compile(_KEY + r"(?P<spot>:)(?!//)(?P<rest>\S.*)"),
        msg("this has no space after the colon"),
    ),
)


def replace_stray_characters(text: str, source: Source, report: Report) -> str:
    """Report stray characters, and return the text with plain spaces in their place."""
    if not _ANY_ODD.search(text):
        return text
    fixed = []
    block_indent = -1
    for number, line in enumerate(text.split("\n"), 1):
        if not line or (block_indent < 0 and not _WORTH_A_LOOK.search(line)):
            fixed.append(line)
            continue
        for found in _FORBIDDEN.finditer(line):
            message = msg(
                "this line has {character}, which a variant cannot hold",
                character=describe_character(found[0]),
            )
            report.error(
                "bad-character", Place(source, number, found.end()), message, msg("Delete it.")
            )
        line = _FORBIDDEN.sub(" ", line)
        indent = len(line) - len(line.lstrip(" "))
        if block_indent >= 0 and (indent > block_indent or indent == len(line)):
            fixed.append(line)  # inside a block of text, any character is just text
            continue
        if blank := _BLANK_OR_COMMENT.match(line):
            fixed.append(" " * blank.end() + line[blank.end() :])
            continue
        fixed.append(_replace_odd_spaces(line, Place(source, number), report))
        opens = _OPENS_TEXT_BLOCK.match(line[:400])
        block_indent = len(opens[1]) if opens else -1
    return "\n".join(fixed)


def _replace_odd_spaces(line: str, place: Place, report: Report) -> str:
    if odd := _ODD_INDENT.match(line):
        message = msg(
            "this line is indented with {character}", character=describe_character(odd[1])
        )
        hint = msg("Indent with ordinary spaces only, two for each level.")
        report.error("bad-character", replace(place, column=odd.end()), message, hint)
        lead = re.compile(f"[-\\s{_INVISIBLE}]*").match(line)
        cut = lead.end() if lead else 0
        line = re.sub(r"[^- ]", "  ", re.sub(f"[\u00a0{_INVISIBLE}]", " ", line[:cut])) + line[cut:]
    if odd := _ODD_GAP.match(line[:400]):
        message = msg("the colon is followed by {character}", character=describe_character(odd[1]))
        hint = msg("Type an ordinary space after the colon.")
        report.error("bad-character", replace(place, column=odd.end()), message, hint)
        line = f"{line[: odd.start(1)]} {line[odd.end(1) :]}"
    return line


def report_key_typo(text: str, place: Place, report: Report) -> str | None:
    """If `text`, at `place`, is a mistyped `key: value`, report it and return it corrected."""
    for pattern, message in _KEY_TYPOS:
        if typo := pattern.match(text[:400]):
            spot = replace(place, column=place.column + typo.start("spot"), width=1)
            line = code(f"{typo['key']}: {typo['rest']}".strip())
            hint = msg("Write it with a colon and a space: {example}", example=line)
            report.error("bad-character" if typo["spot"] == "：" else "syntax", spot, message, hint)
            return f"{text[: typo.end('key')]}: {text[typo.start('rest') :]}"
    return None


def refuse_fence(lines: list[str], source: Source, report: Report) -> None:
    """Refuse a file pasted with a Markdown fence or a // title. The parser blames other lines."""
    for number, line in enumerate(lines, 1):
        if line.startswith(("```", "~~~")):
            message = msg("this is a Markdown fence, not part of the YAML")
            hint = msg("Delete the {mark} lines, and any text above and below them.", mark=line[:3])
            report.refuse("syntax", Place(source, number, 1, 3), message, hint)
        if number == 1 and line.startswith(("//", "/*")):
            message = msg("{mark} does not start a comment in YAML or JSON", mark=line[:2])
            hint = msg("Start the comment with #, or delete it.")
            report.refuse("syntax", Place(source, 1, 1, 2), message, hint)


def syntax_advice(problem: str, context: str, line: str) -> tuple[str, str]:
    """A plain message and a hint for one of the YAML parser's errors about `line`."""
    if "flow" in context:
        if wide := re.search(r"[、，；][ \w-]+: |[｝］]", line):
            hint = msg("Inside brackets, type plain commas, and close with a plain }} or ].")
            character = describe_character(wide[0][0])
            return msg("this has {character} inside its brackets", character=character), hint
        closer = any_of("]" if "sequence" in context else "}" if "mapping" in context else "]}")
        message = msg(
            "this bracket is not closed, or a comma is missing before its {mark}", mark=closer
        )
        return message, msg("Put commas between the items and end with {mark}.", mark=closer)
    if curly := re.search(r"""(?::|-) +(?:['"][^'"]*([’”])\s*$|([“‘]))""", line):
        character = describe_character(curly[1] or curly[2])
        message = msg("YAML does not take {character} for a quote", character=character)
        return message, msg("Type straight 'quotes' instead.")
    if re.search(r"(?::|-) +'[^']*\w'\w", line):
        return msg("an apostrophe ends this quoted text early"), msg(
            'Put the text in "double quotes".'
        )
    if wide := re.search("[｛｝［］]", line):
        message = msg("this has {character}", character=describe_character(wide[0]))
        return message, msg("Type plain brackets: {{ }} and [ ].")
    if re.match(r" *\* ", line):
        return msg("* does not start a list"), msg("Start each item with a hyphen and a space.")
    if "quoted scalar" in context:
        if "escape" in problem or "hexdecimal" in problem or "hexadecimal" in problem:
            return msg("a backslash in double quotes starts a code"), msg(
                "Use 'single quotes' instead."
            )
        return msg("this quote is never closed"), msg("Add the closing quote.")
    if "mapping values" in problem:
        if len(re.findall(r":(?: |$)", line)) > 1:
            return msg("this line has a second colon"), msg(
                "Put text that has a colon in 'quotes'."
            )
        message = msg("this line is indented too far, or the line above it lacks its colon")
        return message, msg("Start it in the same column as the keys that it belongs with.")
    if "simple key" in context:
        return msg("this line has no colon"), msg(
            "Write it as key: value, or start a comment with #."
        )
    if re.search(r"""(?::|-) +(?:[@`%*&|>!-]|['"\[{].*['"\]}] *[^\s#])""", line):
        return msg("YAML cannot read this value as it stands"), msg(
            "Put the whole value in 'quotes'."
        )
    if "block" in context or "block" in problem:
        message = msg("this line's indentation does not match the lines above it")
        return message, msg(
            "Start keys that belong together in one column, two spaces for each level."
        )
    if "cannot start any token" in problem:
        hint = msg("Delete it. If it belongs to your text, put the text in 'quotes'.")
        return msg("YAML does not let a key or a value start with this character"), hint
    if "document start" in problem:
        hint = msg(
            "Start every top-level key at the margin, and leave no text after the last bracket."
        )
        return msg("YAML takes the rules to have ended before this"), hint
    # Translators: The reason is a library's own, in English.
    message = msg("this is not valid YAML: {reason}", reason=code(problem))
    return message, msg("Write each rule as key: value.")
