"""Korean grammar: the particles and endings that depend on the sound before them.

A translation gives both forms, as in `{card}을(를)`, and only the one that fits is printed.
"""

import re
import unicodedata

# Each is written with the form that follows a consonant first.
PAIRS = ("이(가)", "을(를)", "은(는)", "과(와)", "으로(로)", "이나(나)", "이라(라)", "으면(면)")
_PAIR = re.compile("|".join(map(re.escape, PAIRS)))
# A particle agrees with the word before any closing marks, or before a remark in brackets.
_SILENT_END = re.compile(r"(?:(?<=[^\s(])\s?\([^()]*\)|[^\w%])+$")
_LONGEST_END = 200
_READINGS = dict(zip("0123456789%", "영일이삼사오육칠팔구트", strict=True))
_VOWEL, _RIEUL, _CONSONANT = range(3)
_FINALS, _FINAL_RIEUL = 28, 8


def agree(before: str, words: str) -> tuple[str, str]:
    """Both texts, once each pair in `words` has become the form that fits what precedes it."""
    while pair := _PAIR.search(words):
        after_consonant, after_vowel = pair[0][:-1].split("(")
        lead = words[: pair.start()]
        sound = _last_sound(before + lead)
        is_open = sound == _VOWEL or (sound == _RIEUL and after_consonant.startswith("으"))
        form = after_vowel if is_open else after_consonant
        if form == "가" and not lead and re.search(r"(?<!\w)나$", before[-2:]):
            before = before[:-1] + "내"  # "I" changes its own form as a subject
        words = lead + form + words[pair.end() :]
    return before, words


def _last_sound(text: str) -> int:
    word = _SILENT_END.sub("", unicodedata.normalize("NFKC", text[-_LONGEST_END:])).lower()
    last = _READINGS.get(word[-1:], word[-1:])
    if "가" <= last <= "힣":
        final = (ord(last) - ord("가")) % _FINALS
        return {0: _VOWEL, _FINAL_RIEUL: _RIEUL}.get(final, _CONSONANT)
    # Other scripts go by how Korean spells their sounds: Bill is 빌, Ben is 벤, and Chris 크리스.
    if re.search(r"(l|[^aeiou]le|\br)$", word):
        return _RIEUL
    return _CONSONANT if re.search(r"([mnんン]|ng|[aiou][mn]e|ck|[aeiou][bkpt])$", word) else _VOWEL
