"""The list of the files that Topboard wrote in a site's folder. It may be uploaded, so it holds no secret."""

from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, TypeAdapter, ValidationError

from topboard.errors import RefusalError
from topboard.exports.site.paths import is_site_path
from topboard.exports.words import Language
from topboard_server.hosting.disk import write_whole

OWN_FOLDER = ".topboard"
_FILE = f"{OWN_FOLDER}/manifest.json"


def checked_path(path: str) -> str:
    if not is_site_path(path):
        raise ValueError(f"{path[:100]!r} is no file of a site")
    return path


def digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def digest_on_disk(path: Path) -> str | None:
    """None if nothing is there, and empty for what is no file."""
    return digest(path.read_bytes()) if path.is_file() else "" if path.exists() else None


@dataclass(frozen=True, slots=True)
class Source:
    """Digests of what an event's page was made from."""

    log: str
    everything: str


@dataclass(frozen=True, slots=True)
class Entry:
    digest: str
    source: Source | None = None
    earlier: str | None = None  # the digest of the file that is being replaced, which a killed run leaves there


@dataclass(frozen=True, slots=True)
class Manifest:
    club: str
    language: Language
    files: dict[Annotated[str, AfterValidator(checked_path)], Entry] = field(default_factory=dict)
    privacy: str = ""  # see `privacy_version`; empty until a run has finished

    def intact(self, folder: Path) -> dict[str, Source]:
        """The events' pages that are on disk as they were written."""
        entries = self.files.items()
        return {path: e.source for path, e in entries if e.source and digest_on_disk(folder / path) == e.digest}

    def save(self, folder: Path) -> None:
        write_whole(folder / _FILE, _SHAPE.dump_json(self, indent=1, exclude_none=True), 0o666)


_SHAPE = TypeAdapter(Manifest)


def read_manifest(folder: Path) -> Manifest | None:
    try:
        return _SHAPE.validate_json((folder / _FILE).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except ValidationError:
        reason = f"The site's {_FILE} cannot be read. Delete its pages and {OWN_FOLDER}, or choose another folder."
        raise RefusalError("bad_manifest", reason, file=_FILE) from None
