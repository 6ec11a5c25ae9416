"""Seeded, made-up news stories, with the dirt that cleaning must catch."""

import random
import re
import tomllib
from dataclasses import dataclass, replace
from datetime import date
from functools import cache
from string import Template
from typing import Any

from ringkas.corpus.sample import WORDING

WEEKDAYS = ("Senin", "Selasa", "Rabu", "Kamis", "Jumat", "Sabtu", "Minggu")

_CHOICE = re.compile(r"\{([^{}]*)\}")


def _compounds(starts: str, ends: str) -> list[str]:
    return [start + end for start in starts.split() for end in ends.split()]


_TOWNS = _compounds("Tirta Wana Giri Sela Banyu Arga Rawa Muara", "lumbu kerti pandu gading sekar lontar")
_GIVEN_NAMES = _compounds("Dar Lin Sur Kem Bas Yul Nar Tam", "vika nelo dipo ruwa zani")
_FAMILY_NAMES = _compounds("Wira Kusu Harja Mangu Sasta Prada Jati Nata", "lodra kenta bumo ganti rekso")


@dataclass(frozen=True)
class Story:
    topic: str
    town: str
    title: str
    keyphrases: list[str]
    paragraphs: list[str]
    summary: str


def stories(seed: int, day: date, count: int) -> list[Story]:
    draw = random.Random(f"{seed} {day}")
    told: list[Story] = []
    for _ in range(count):
        told.append(_soiled(_story(draw, day), told, draw))
    return told


@cache
def _topics() -> list[dict[str, Any]]:
    return list(tomllib.loads(WORDING.read_text(encoding="utf-8"))["topic"])


def _story(draw: random.Random, day: date) -> Story:
    topic = draw.choice(_topics())
    town, rival = draw.sample(_TOWNS, 2)
    facts = {
        "town": town,
        "rival": rival,
        "person": f"{draw.choice(_GIVEN_NAMES)} {draw.choice(_FAMILY_NAMES)}",
        "day": WEEKDAYS[day.weekday()],
        **{name: str(draw.randint(*bounds)) for name, bounds in topic["numbers"].items()},
        **{name: draw.choice(options) for name, options in topic["picks"].items()},
    }
    facts |= {name.title(): value.title() for name, value in facts.items()}

    def tell(template: str) -> str:
        return Template(_CHOICE.sub(lambda match: draw.choice(match[1].split("|")), template)).substitute(facts)

    rest = topic["details"] + draw.sample(topic["extras"], draw.randint(1, 3))
    draw.shuffle(rest)
    title, summary = draw.choices(topic["angles"], weights=(3, 1, 1, 1))[0]
    keyphrases = [tell(keyphrase) for keyphrase in topic["keyphrases"]]
    return Story(topic["name"], town, tell(title), keyphrases, [*map(tell, [topic["lead"], *rest])], tell(summary))


def _soiled(story: Story, earlier: list[Story], draw: random.Random) -> Story:
    faults = [
        replace(story, summary=story.paragraphs[0]),
        replace(story, summary=""),
        replace(story, paragraphs=story.paragraphs[:1]),
        replace(story, paragraphs=[]),
        draw.choice(earlier or [story]),
    ]
    return draw.choices([story, *faults], weights=(90, 4, 1, 2, 1, 2))[0]
