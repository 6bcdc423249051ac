"""Explains the typos that YAML either rejects with an obscure message or silently misreads."""

import re
from dataclasses import replace

from koikoi.loader.nodes import Place, Source
from koikoi.loader.report import Report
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
    (re.compile(_KEY + r" *(?P<spot>：) *(?P<rest>.*)"), "a full-width colon '：' (U+FF1A)"),
    (re.compile(_KEY + r" *(?P<spot>=)(?!=) *(?P<rest>.*)"), "'=' where a colon belongs"),
    (re.compile(_KEY + r"(?P<spot>:)(?!//)(?P<rest>\S.*)"), "no space after the colon"),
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
            message = f"this line has {describe_character(found[0])}, which a variant cannot hold"
            report.error("bad-character", Place(source, number, found.end()), message, "Delete it.")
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
        message = f"this line is indented with {describe_character(odd[1])}"
        hint = "Indent with ordinary spaces only, two for each level."
        report.error("bad-character", replace(place, column=odd.end()), message, hint)
        lead = re.compile(f"[-\\s{_INVISIBLE}]*").match(line)
        cut = lead.end() if lead else 0
        line = re.sub(r"[^- ]", "  ", re.sub(f"[\u00a0{_INVISIBLE}]", " ", line[:cut])) + line[cut:]
    if odd := _ODD_GAP.match(line[:400]):
        message = f"the colon is followed by {describe_character(odd[1])}"
        hint = "Type an ordinary space after the colon."
        report.error("bad-character", replace(place, column=odd.end()), message, hint)
        line = f"{line[: odd.start(1)]} {line[odd.end(1) :]}"
    return line


def report_key_typo(text: str, place: Place, report: Report) -> str | None:
    """If `text`, at `place`, is a mistyped `key: value`, report it and return it corrected."""
    for pattern, what in _KEY_TYPOS:
        if typo := pattern.match(text[:400]):
            spot = replace(place, column=place.column + typo.start("spot"), width=1)
            hint = f"Write it with a colon and a space: {typo['key']}: {typo['rest']}".strip()
            code = "bad-character" if typo["spot"] == "：" else "syntax"
            report.error(code, spot, f"this has {what}", hint)
            return f"{text[: typo.end('key')]}: {text[typo.start('rest') :]}"
    return None


def refuse_fence(lines: list[str], source: Source, report: Report) -> None:
    """Refuse a file pasted with a Markdown fence or a // title. The parser blames other lines."""
    for number, line in enumerate(lines, 1):
        if line.startswith(("```", "~~~")):
            message = "this is a Markdown fence, not part of the YAML"
            hint = f"Delete the {line[:3]} lines, and any text above and below them."
            report.refuse("syntax", Place(source, number, 1, 3), message, hint)
        if number == 1 and line.startswith(("//", "/*")):
            message = f"{line[:2]} does not start a comment in YAML or JSON"
            hint = "Start the comment with #, or delete it."
            report.refuse("syntax", Place(source, 1, 1, 2), message, hint)


def syntax_advice(problem: str, context: str, line: str) -> tuple[str, str]:
    """A plain message and a hint for one of the YAML parser's errors about `line`."""
    if "flow" in context:
        if wide := re.search(r"[、，；][ \w-]+: |[｝］]", line):
            hint = "Inside brackets, type plain commas, and close with a plain } or ]."
            return f"this has {describe_character(wide[0][0])} inside its brackets", hint
        closer = "]" if "sequence" in context else "}" if "mapping" in context else "] or }"
        message = f"this bracket is not closed, or a comma is missing before its {closer}"
        return message, f"Put commas between the items and end with {closer}."
    if curly := re.search(r"""(?::|-) +(?:['"][^'"]*([’”])\s*$|([“‘]))""", line):
        character = describe_character(curly[1] or curly[2])
        return f"YAML does not take {character} for a quote", "Type straight 'quotes' instead."
    if re.search(r"(?::|-) +'[^']*\w'\w", line):
        return "an apostrophe ends this quoted text early", 'Put the text in "double quotes".'
    if wide := re.search("[｛｝［］]", line):
        return f"this has {describe_character(wide[0])}", "Type plain brackets: { } and [ ]."
    if re.match(r" *\* ", line):
        return "* does not start a list", "Start each item with a hyphen and a space."
    if "quoted scalar" in context:
        if "escape" in problem or "hexdecimal" in problem or "hexadecimal" in problem:
            return "a backslash in double quotes starts a code", "Use 'single quotes' instead."
        return "this quote is never closed", "Add the closing quote."
    if "mapping values" in problem:
        if len(re.findall(r":(?: |$)", line)) > 1:
            return "this line has a second colon", "Put text that has a colon in 'quotes'."
        message = "this line is indented too far, or the line above it lacks its colon"
        return message, "Start it in the same column as the keys that it belongs with."
    if "simple key" in context:
        return "this line has no colon", "Write it as key: value, or start a comment with #."
    if re.search(r"""(?::|-) +(?:[@`%*&|>!-]|['"\[{].*['"\]}] *[^\s#])""", line):
        return "YAML cannot read this value as it stands", "Put the whole value in 'quotes'."
    if "block" in context or "block" in problem:
        message = "this line's indentation does not match the lines above it"
        return message, "Start keys that belong together in one column, two spaces for each level."
    return f"this is not valid YAML: {problem}", "Write each rule as key: value."
