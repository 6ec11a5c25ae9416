import csv

from ringkas.corpus.article import Article
from ringkas.metrics.score import METRICS
from ringkas.report.spreadsheet import write_csv
from ringkas.report.tables import figure4, table2, table3

ARTICLE = Article(title="judul", keyphrases=["satu", "dua"], body="badan\nartikel", summary="judul satu")


def test_table2_shows_both_schemes():
    assert [row["input"] for row in table2(ARTICLE, "c")] == [
        "badan artikel",
        "<TITLE> judul <KEYPHRASES> satu <sep> dua <ARTICLE> badan artikel",
    ]


def test_table3_says_when_the_informative_scheme_lacked_its_context():
    scores = dict.fromkeys(["model", "n", *METRICS], 1) | {"system": {"checkpoint": "c"}}
    (row,) = table3([scores | {"corpus": {"name": "a.csv", "lacking": {"title": 0.0, "keyphrases": 1.0}}}])
    assert row["corpus"] == "a.csv, 100% without keyphrases"


def test_figure4_averages_over_the_articles_that_have_a_segment():
    rows = figure4([ARTICLE, Article(body="judul satu", summary="judul satu")], "c")
    assert [(round(row["rouge1"]), row["n"]) for row in rows] == [(67, 1), (50, 1), (50, 2), (50, 2)]


def test_text_stays_text_in_a_spreadsheet(tmp_path):
    texts = ["=1+1", "+62", "-5 derajat", "@SUM(A1)", "<script>"]
    write_csv(tmp_path / "a.csv", [{"text": text, "gain": -1.5} for text in texts])
    with (tmp_path / "a.csv").open() as file:
        assert list(csv.reader(file))[1:] == [[text if text[0] == "<" else f"'{text}", "-1.50"] for text in texts]
