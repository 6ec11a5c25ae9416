import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ringkas.text.normalize import normalize
from ringkas.text.sentences import split_sentences
from ringkas.text.words import body_hash

PIECES = [
    "Dr.",
    "No.",
    "5",
    "2.5",
    "Rp1.500,50",
    "naik",
    "Budi",
    ".",
    "?",
    "!",
    '"',
    "”",
    "(",
    ")",
    " ",
    " ",
    "\n",
    ",",
    "%",
    "-",
    "/",
]
NEWS = st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=40).map("".join)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Inflasi 2.5 persen, harga Rp1.500,50, naik 7%.", "inflasi 2.5 persen, harga rp1.500,50, naik 7 persen."),
        ("Ia tiba.Lalu pergi.", "ia tiba.lalu pergi."),
        ("Budi Santoso, S.H., hadir.", "budi santoso, s.h., hadir."),
        ("3/4 kg, 5‰, Rabu (1/2), 2022/23", "3 per 4 kg, 5 permil, rabu 1 2, 2022 23"),
        ("Özil dan Piqué", "ozil dan pique"),
        (
            "Suhu -5°, skor 2-1, pukul 10:30, 23 -30, 1½ kg",
            "suhu minus 5 derajat, skor 2 1, pukul 10 30, 23 30, 1 1 per 2 kg",
        ),
        ("“Jum’at?” 😀 kata\u00adnya", "jumat. katanya"),
    ],
)
def test_uncased_ascii(text, expected):
    assert normalize(text, "uncased-ascii") == expected


@given(NEWS)
def test_uncased_ascii_is_stable_and_within_its_alphabet(text):
    once = normalize(text, "uncased-ascii")
    assert re.fullmatch(r"[a-z0-9., ]*", once)
    assert normalize(once, "uncased-ascii") == once


@given(st.lists(st.sampled_from(PIECES), max_size=40).map(" ".join))
def test_every_number_keeps_its_value(text):
    number = re.compile(r"\d+(?:[.,]\d+)*")
    assert number.findall(normalize(text, "uncased-ascii")) == number.findall(text)


@pytest.mark.parametrize(
    "sentences",
    [
        ["PT. Maju Jaya di Jl. Melati No. 5 menjual beras Rp. 9.000 per kg kepada dr. Sari, M.Kes. dan stafnya."],
        ["Ia bekerja di BUMN.", "Gajinya naik."],
        ['"Kami siap," katanya.', '"Besok mulai."'],
        ["“Siap!” kata George W. Bush.", "Benarkah?", "Skornya 2.", "Ada buku, pena, dll.", "Semua habis."],
        ["harga naik.", "warga protes."],
        ["1. Daftar dulu."],
    ],
)
def test_sentences(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


@given(NEWS)
def test_splitting_loses_nothing_and_leaves_no_empty_sentence(text):
    sentences = split_sentences(text)
    assert " ".join(sentences).split() == text.split()
    assert all(sentence and sentence == sentence.strip() for sentence in sentences)


def test_the_body_hash_that_models_store_is_fixed():
    assert body_hash("Harga  beras, NAIK!") == body_hash("harga beras naik") == 16013294002728942810
