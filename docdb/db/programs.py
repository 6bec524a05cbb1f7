"""Fetches the outside programs that docdb needs from conda-forge, once a machine."""

import asyncio
import logging
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import lazy_loader
import platformdirs

from docdb import progress
from docdb.errors import DatabaseUnavailable, DocdbError

# Only a fetch needs these.
filelock = lazy_loader.load("filelock")
rattler = lazy_loader.load("rattler")


@dataclass(frozen=True)
class _Program:
    folder: str
    title: str
    packages: tuple[str, ...]
    alternative: str
    error: type[DocdbError]


_MAJOR = 18  # of PostgreSQL: a data folder opens only under the major version that made it
_PROGRAMS = {
    "postgresql": _Program(
        f"postgresql-{_MAJOR}",
        "PostgreSQL and pgvector (40 MB)",
        (f"postgresql {_MAJOR}.*", "pgvector >=0.8"),
        "set DOCDB_URL to a PostgreSQL server with pgvector",
        DatabaseUnavailable,
    ),
    "tesseract": _Program(
        "tesseract-5",
        "Tesseract's languages (220 MB)",
        ("tesseract 5.*",),
        "set TESSDATA_PREFIX to a folder of .traineddata files",
        DocdbError,
    ),
}
_COMPLETE = ".complete"  # written last, so that an interrupted fetch starts again

logger = logging.getLogger(__name__)


def fetch(name: str) -> Path:
    """The install prefix of "postgresql" or "tesseract", fetched now if it is not there."""
    return _prefix_of(_PROGRAMS[name])


def client(name: str, server_major: int) -> Path:
    """One of PostgreSQL's client programs, such as pg_dump, which refuses a newer server."""
    if server_major <= _MAJOR:
        return fetch("postgresql") / "bin" / name
    newer = _Program(
        f"postgresql-{server_major}-client",
        f"the programs of PostgreSQL {server_major}",
        (f"postgresql {server_major}.*",),
        f"run your server's own {name}",
        DocdbError,
    )
    return _prefix_of(newer) / "bin" / name


def _prefix_of(program: _Program) -> Path:
    prefixes = [folder / program.folder for folder in _folders()]
    for prefix in prefixes:
        if os.access(prefix / _COMPLETE, os.R_OK):
            return prefix

    prefix = prefixes[-1]
    umask = os.umask(0o022)  # the server's account, and other users, run these too
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        with filelock.FileLock(f"{prefix}.lock"):
            if not (prefix / _COMPLETE).exists():
                _install(program, prefix)
    except OSError as error:
        raise program.error(
            f"Cannot install into {prefix.parent} ({error.strerror}): "
            "set DOCDB_PROGRAMS to a folder that you can write to."
        ) from error
    finally:
        os.umask(umask)
    return prefix


def _folders() -> list[Path]:
    """Where programs may be. New ones go to the last."""
    if chosen := os.environ.get("DOCDB_PROGRAMS"):
        return [Path(chosen).expanduser().absolute()]
    shared = platformdirs.site_cache_path("docdb")
    return [shared] if os.geteuid() == 0 else [shared, platformdirs.user_cache_path("docdb")]


def _install(program: _Program, prefix: Path) -> None:
    logger.info("Fetching %s into %s. This happens once.", program.title, prefix.parent)
    task = f"Fetching {program.title}"
    progress.report(task, 0, None)
    downloads = prefix.with_name(f"{prefix.name}.downloads")
    shutil.rmtree(prefix, ignore_errors=True)
    try:
        # In a thread of its own, because a notebook's thread already runs an event loop.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(asyncio.run, _download(program.packages, prefix, downloads)).result()
    except Exception as error:  # rattler's exceptions share no base class
        logger.debug("The fetch failed.", exc_info=True)
        raise program.error(
            f"Cannot fetch {program.title} from conda-forge: check the network and the free "
            f"space and run `docdb setup`, or {program.alternative}."
        ) from error
    shutil.rmtree(downloads)
    (prefix / _COMPLETE).touch()
    progress.report(task, 1, 1)


async def _download(packages: tuple[str, ...], prefix: Path, downloads: Path) -> None:
    records = await rattler.solve(
        ["conda-forge"],
        packages,
        gateway=rattler.Gateway(cache_dir=downloads / "index"),
        virtual_packages=rattler.VirtualPackage.detect(),
        channel_relations="disabled",
    )
    await rattler.install(records, prefix, cache_dir=downloads / "packages", show_progress=False)
