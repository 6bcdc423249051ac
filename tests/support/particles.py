"""Finds wrong particles in Korean text. It shares no code or method with `util/korean.py`.

It reads finished text, word by word, and takes each syllable apart by Unicode's decomposition.
"""

import re
import unicodedata

AFTER_CONSONANT = ("으로", "으면", "을", "은", "이", "과")
AFTER_VOWEL = ("로", "면", "를", "는", "가", "와")
# Words that only look as though they ended in a particle: verbs, adverbs and a few nouns
NOT_PARTICLES = re.compile(r"([있없먹않얻남]는|모으면|모[은을]|추가|불가|누군가|코이코이)$")
_RIEUL = "\u11af"
# A particle is never its own word, and passes over closing marks.
_WORD_END = re.compile(
    rf"([가-힣0-9]*?[가-힣0-9])[\]’”]*({'|'.join(AFTER_CONSONANT + AFTER_VOWEL)})(?![가-힣])"
)


def _final(character):
    """The consonant that closes a syllable, or a digit as it is read, or ""."""
    syllable = "영일이삼사오육칠팔구"[int(character)] if character.isdigit() else character
    return unicodedata.normalize("NFD", syllable)[2:]


def wrong_particles(text):
    """The words whose particle does not fit the sound before it."""
    wrong = []
    for found in _WORD_END.finditer(text):
        final, particle = _final(found[1][-1]), found[2]
        is_open = not final or (final == _RIEUL and particle[-1] in "로면")
        if is_open != (particle in AFTER_VOWEL) and not NOT_PARTICLES.search(found[0]):
            wrong.append(found[0])
    return wrong + re.findall(r"(?<![가-힣])나가(?![가-힣])", text)  # "I" is 내가 as a subject
