"""Work folders: each named by the settings, code and input content of the work that it holds.

Snakemake deletes a job's outputs before it starts and after it fails. A long job therefore works
here and copies its results out, so a rerun finds them, whole or in part.
"""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from ringkas.jobs.files import lock, read_json, write_json
from ringkas.jobs.fingerprint import digest

log = logging.getLogger(__name__)

WORK_ROOT = Path("work")
KEY_FILE = "key.json"
FORMAT = 1

_VERSIONS_FILE = "versions.json"
_LIBRARIES = (
    "ringkas tensorflow keras tokenizers optuna ctranslate2 transformers torch bert-score rouge-score-rs".split()
)


@dataclass(frozen=True)
class Work:
    folder: Path

    @property
    def done(self) -> bool:
        return (self.folder / "done").exists()

    @property
    def versions(self) -> dict[str, str]:
        """The libraries that began this work. They are on record, but an upgrade makes nothing stale."""
        return dict(read_json(self.folder / _VERSIONS_FILE))

    def finish(self) -> None:
        (self.folder / "done").touch()


@contextmanager
def open_work(stage: str, key: Mapping[str, Any], earlier: Path | None = None) -> Iterator[Work]:
    """Holds the folder for `key`. If it is new, logs how it differs from the `earlier` one."""
    key = {"format": FORMAT, **key}
    folder = WORK_ROOT / stage / digest(key)
    with lock(folder / "lock", wait=True):
        if not (folder / KEY_FILE).exists():
            installed = {name: found.version for name in _LIBRARIES for found in distributions(name=name)}
            write_json(folder / _VERSIONS_FILE, installed)
            write_json(folder / KEY_FILE, key)
            if earlier and (earlier / KEY_FILE).exists():
                changes = _differences(read_json(earlier / KEY_FILE), read_json(folder / KEY_FILE))
                log.info("starting afresh; changed: %s", ", ".join(changes))
        for leftover in folder.rglob(".tmp*"):  # safetensors' own, from a write that a kill cut short
            leftover.unlink()
        yield Work(folder)


def _differences(old: Any, new: Any, name: str = "") -> Iterator[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        for key in sorted(old.keys() | new.keys()):
            yield from _differences(old.get(key), new.get(key), f"{name}.{key}" if name else key)
    elif old != new:
        kind, _, item = name.partition(".")
        yield f"{item} ({old} to {new})" if kind == "settings" else f"{kind} {item}"
