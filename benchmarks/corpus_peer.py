"""The plain way from articles.jsonl to TFRecords, Table 1 and saliency: pandas, transformers and rouge-score.

It does less than the workflow: no near-duplicates, no rejects file, and rougher cleaning and sentences.
"""

import re
import sys

import numpy as np
import pandas as pd
import tensorflow as tf
from rouge_score.rouge_scorer import RougeScorer
from transformers import PreTrainedTokenizerFast

ROUGE_TYPES = ["rouge1", "rouge2", "rougeL", "rougeLsum"]


def novelty(summary: list[str], body: list[str], n: int) -> float:
    own, known = ({tuple(text[at : at + n]) for at in range(len(text) - n + 1)} for text in (summary, body))
    return len(own - known) / len(own)


frame = pd.read_json("articles.jsonl", lines=True, convert_dates=False).dropna().drop_duplicates("body")
frame["body"] = frame["body"].str.replace(r"^\S*jpnn\.com[^-]{0,30}- |\([\w/]*jpnn\)[\s\S]{0,70}$", "", regex=True)
frame["keyphrases"] = frame["keyphrases"].str.join(" , ")
for column in ("title", "keyphrases", "body", "summary"):
    frame[column] = frame[column].str.lower().str.replace(r"[^a-z0-9.,]+", " ", regex=True).str.strip()
bodies, summaries = frame["body"].str.findall(r"\w+"), frame["summary"].str.findall(r"\w+")
keep = [len(b) >= 30 and len(s) >= 4 and " ".join(s) not in " ".join(b) for b, s in zip(bodies, summaries, strict=True)]
frame, bodies, summaries = frame[keep], bodies[keep], summaries[keep]
for n in range(1, 5):
    frame[f"novel{n}"] = [novelty(s, b, n) for s, b in zip(summaries, bodies, strict=True)]
print(frame.filter(like="novel").mean(), frame[frame["novel4"] > 0.9].filter(like="novel").mean())

train = frame.sample(frac=0.9, random_state=42)
validation = frame.drop(train.index).sample(frac=0.5, random_state=42)
tokenizer = PreTrainedTokenizerFast(tokenizer_file=f"{sys.argv[1]}/tokenizer.json")
tokenizer.add_tokens(["<TITLE>", "<KEYPHRASES>", "<ARTICLE>", "<sep>"])
for name, part in {"train": train, "canon": validation, "xtreme": validation[validation["novel4"] > 0.9]}.items():
    context = "<TITLE> " + part["title"] + " <KEYPHRASES> " + part["keyphrases"].str.replace(" , ", " <sep> ")
    targets = tokenizer(part["summary"].tolist(), truncation=True, max_length=128)["input_ids"]
    for scheme, texts in {"regular": part["body"], "informative": context + " <ARTICLE> " + part["body"]}.items():
        sources = tokenizer(texts.tolist(), truncation=True, max_length=512)["input_ids"]
        with tf.io.TFRecordWriter(f"plain_{scheme}_{name}.tfrecord") as writer:
            for source, target in zip(sources, targets, strict=True):
                record = tf.train.Example()
                record.features.feature["source"].int64_list.value.extend(source)
                record.features.feature["target"].int64_list.value.extend(target)
                writer.write(record.SerializeToString())

scorer, saliency = RougeScorer(ROUGE_TYPES), []
for row in train.itertuples():
    parts = [row.title, row.keyphrases, *re.split(r"(?<=\.) ", row.body)]
    scores = np.array([[score.fmeasure for score in scorer.score(row.summary, text).values()] for text in parts])
    saliency.append([*scores[:3], scores[2:].mean(axis=0)])
print(np.mean(saliency, axis=0))
