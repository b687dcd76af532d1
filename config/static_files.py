"""Static files: compressed once for each version, and cached for ever under that version's address."""

import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles import finders
from whitenoise.compress import Compressor
from whitenoise.middleware import WhiteNoiseMiddleware

_KEEP_SECONDS = 30 * 24 * 3600


def publish(root: Path) -> None:
    """Fills `root`, unless an earlier start has. It appears whole, since processes may start together."""
    if root.is_dir():
        return
    root.parent.mkdir(parents=True, exist_ok=True)
    _remove_old_versions(root.parent)
    compressor = Compressor(quiet=True)
    with tempfile.TemporaryDirectory(dir=root.parent) as scratch:
        draft = Path(scratch, "draft")
        for name, source in _sources():
            if (copy := draft / name).exists():
                continue
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, copy)
            if _is_worth_compressing(Path(name)) and compressor.should_compress(name):
                list(compressor.compress(str(copy)))
        with suppress(OSError):  # Another process was first.
            draft.rename(root)


def _remove_old_versions(folder: Path) -> None:
    """Recent ones stay, since another process may still be serving them."""
    for version in folder.iterdir():
        with suppress(OSError):
            if time.time() - version.stat().st_mtime > _KEEP_SECONDS:
                shutil.rmtree(version)


def _sources() -> Iterator[tuple[str, str]]:
    for finder in finders.get_finders():
        for name, storage in finder.list([".*"]):
            yield name, storage.path(name)


def _is_worth_compressing(name: Path) -> bool:
    """The admin's files and the scripts that no page loads would add seconds to the first start."""
    return name.parts[0] not in ("admin", "django_htmx") or name.name.endswith(".min.js")


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Serves the published files, or their sources where `serve` has not run, as under `runserver`."""

    def add_files(self, root: str, prefix: Any = None) -> None:
        if Path(root).is_dir():
            super().add_files(root, prefix)
        else:
            self.use_finders = self.autorefresh = True

    def immutable_file_test(self, path: str, url: str) -> bool:
        return not settings.DEBUG
