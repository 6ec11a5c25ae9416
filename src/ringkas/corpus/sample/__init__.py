"""A made-up Indonesian news site, so that the workflow runs without anyone's news."""

from pathlib import Path

WORDING = Path(__file__).with_name("stories.toml")
