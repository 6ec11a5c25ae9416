"""Indonesian sentence boundaries, in cased text and in an uncased model's output."""

import re

# These stand before a name or a number, so they never end a sentence.
_LEADING = frozenset(
    (
        "a.n bpk br brig cq d.a dr dra drg drh drs ds gg hj hlm ir jend jl jln kab kapt kec kel kh kol kp "
        "letjen letkol mayjen moch moh mr mrs ms muh no ny pj plh plt prof prov pt cv rp rt rw s.d sdr sdri "
        "st tb tel telp tgl tn u.p ust vs yth"
    ).split()
)
# These may end one; the next word's capital decides.
_TRAILING = frozenset("co corp dkk dll dsb dst inc jr ltd sr tbk".split())

_CANDIDATE = re.compile(r"([.!?…](?<![.!?…]{2})[.!?…]*+)([\"”’')\]]*+) (?=[\"“‘'(\[]*+ ?(\S))")
_DEGREE = re.compile(r"(?:[^\W\d_]{1,3}\.)+[^\W\d_]{1,4}")
_LONGEST_ABBREVIATION = 16


def split_sentences(text: str) -> list[str]:
    """The sentences of `text`, marks attached. A line break always ends a sentence."""
    sentences = []
    for raw_line in text.splitlines():
        line = " ".join(raw_line.split())
        cased = line != line.lower()
        start = 0
        for match in _CANDIDATE.finditer(line):
            if _ends_sentence(match, start, cased):
                sentences.append(line[start : match.end() - 1])
                start = match.end()
        if line:
            sentences.append(line[start:])
    return sentences


def _ends_sentence(match: re.Match[str], sentence_start: int, cased: bool) -> bool:
    marks, closers, following = match.groups()
    if following in ",;:" or (following.islower() and (cased or closers)):
        return False
    if marks != "." or closers:
        return True
    before = match.string[max(sentence_start, match.start() - _LONGEST_ABBREVIATION) : match.start()]
    word = before.rpartition(" ")[2].lstrip("\"“‘'([").lower()
    is_initial = len(word) == 1 and word.isalpha()
    is_list_number = word.isdigit() and word == before and len(word) <= 2
    if word in _LEADING or is_initial or is_list_number:
        return False
    return following.isupper() if word in _TRAILING or _DEGREE.fullmatch(word) else True
