"""The commands."""

import shutil
from datetime import date
from pathlib import Path
from typing import Annotated

import typer

from ringkas.errors import RingkasError
from ringkas.jobs.claims import lock_folder, unused_work
from ringkas.jobs.files import lock, read_json
from ringkas.jobs.work import KEY_FILE, WORK_ROOT

app = typer.Typer(add_completion=False, no_args_is_help=True)


@app.callback()
def main() -> None:
    """Indonesian news summarization."""


@app.command()
def prune(yes: Annotated[bool, typer.Option("--yes", help="Delete without asking.")] = False) -> None:
    """List the work that the results in this folder do not use, and delete it once confirmed."""
    if not WORK_ROOT.is_dir():
        typer.echo(f"There is no {WORK_ROOT}/ here. Run this in the folder that holds results/.", err=True)
        raise typer.Exit(1)
    try:
        held = lock_folder()
    except RingkasError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from None
    with held:
        folders = unused_work()
        if not folders:
            typer.echo("All work is in use.")
            return
        sizes = [sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e6 for folder in folders]
        for folder, size in zip(folders, sizes, strict=True):
            typer.echo(f"{size:10.1f} MB  {folder}  {_description(folder)}")
        if yes or typer.confirm(f"Delete these {len(folders)} folders, {sum(sizes):.1f} MB?"):
            for folder in folders:
                # Renamed first, so that an interrupted deletion leaves nothing that looks finished.
                with lock(folder / "lock", wait=True):
                    doomed = folder.rename(folder.with_suffix(".deleted"))
                shutil.rmtree(doomed)


def _description(folder: Path) -> str:
    """Its date, and for fetched pages their site: those may be impossible to get again."""
    key = folder / KEY_FILE
    settings = read_json(key).get("settings", {})
    domain = settings.get("site", settings).get("domain")
    begun = f"begun {date.fromtimestamp(key.stat().st_mtime)}"
    return f"{begun}; pages of {domain} {settings.get('day', '')}" if domain else begun
