"""How many of the sample's summaries carry their own article's names and numbers.

After `make table3`: python benchmarks/sample_facts.py
"""

import re
from pathlib import Path

from ringkas.corpus.article import read_articles
from ringkas.metrics.predictions import read_predictions
from ringkas.text.words import words

RESULTS = Path("results")


def main() -> None:
    articles = {article.id: article for article in read_articles(RESULTS / "corpus/clean.parquet")}
    # In the sample, a name is a word that bodies capitalize inside a sentence and never write in lower case.
    text = " ".join(article.body for article in articles.values())
    names = {name.lower() for name in re.findall(r"(?<=[a-z] )[A-Z][a-z]{5,}", text)}
    names -= set(re.findall(r"\b[a-z]+\b", text))
    for path in sorted(RESULTS.glob("predictions/*.parquet")):
        rows = read_predictions(path)
        facts = [{word for word in words(row.prediction) if word in names or word.isdigit()} for row in rows]
        own = [bool(found) and found <= {*words(articles[row.id].body)} for row, found in zip(rows, facts, strict=True)]
        print(f"{path.stem:26} {sum(own):3} of {len(rows)} hold names or numbers, all of them the article's own")


if __name__ == "__main__":
    main()
