import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import DATA
from ringkas.corpus.article import Article
from ringkas.models.tokenizer import ArticleTokenizer
from ringkas.models.vocabulary import read_tokenizer, unwritable_ids

RAW = read_tokenizer(DATA / "pegasus-h5-base", "informative")
CASED = ArticleTokenizer(RAW, "cased")
TITLE, KEYPHRASES, ARTICLE, SEP = range(242, 246)
CONTROLS = {1, *unwritable_ids(RAW, 246)} - {CASED.unknown_id}
PIECES = [
    "<ARTICLE>",
    "<sep>",
    "</s>",
    "[SEP]",
    "<pad>",
    "<mask_1>",
    "<unk_7>",
    "＜/s＞",
    "</\u200bs>",
    "‹pad›",
    "<",
    "s>",
    " ",
    "a",
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), st.sampled_from(["cased", "uncased-ascii"])
)
def test_text_never_becomes_a_control_token(text, form):
    article = Article(title=text, keyphrases=[f"a {text}", "b"], body=text)
    (source,) = ArticleTokenizer(RAW, form).sources([article], "informative", 4096)
    assert [id_ for id_ in source.ids if id_ in CONTROLS] == [TITLE, KEYPHRASES, SEP, ARTICLE, 1]


@pytest.mark.parametrize(("words", "cut"), [(0, False), (1, True)])
def test_at_513_tokens_only_the_body_is_cut(words, cut):
    article = Article(title="kabar hari ini", keyphrases=["warga", "kota"])
    head = CASED.sources([article], "informative", 512)[0].ids[:-1]
    article.body = "di " * (511 - len(head) + words)
    (source,) = CASED.sources([article], "informative", 512)
    assert (len(source.ids), source.ids[: len(head)], source.ids[-1], source.cut) == (512, head, 1, cut)


def test_endless_keyphrases_leave_room_for_the_body():
    (source,) = CASED.sources([Article(keyphrases=["kota"] * 900, body="di " * 900)], "informative", 64)
    assert (len(source.ids), source.ids[-18], source.ids[-1], source.cut) == (64, ARTICLE, 1, True)


def test_what_the_vocabulary_lacks_is_folded_not_dropped():
    assert CASED.ids(["pérak naik%"], 99) == CASED.ids(["perak naik persen"], 99)


def test_a_summary_holds_no_marker():
    assert CASED.decode([TITLE, *CASED.ids(["harga naik"], 99)[0], SEP, 1]) == "harga naik"
