"""Which spaCy pipeline a language uses, where it is, and installing it at first use. spaCy is not imported here."""

import importlib.util
import logging
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import orjson
import platformdirs

SERIES = "3.8"
DEFAULT_CACHE = platformdirs.user_cache_path("dittograph") / "pipelines"
DOWNLOAD_SECONDS = 900

logger = logging.getLogger(__name__)


class PipelineError(Exception):
    """A pipeline could not be installed or read. The message says what to do."""


@dataclass(frozen=True, slots=True)
class Pipeline:
    name: str
    licence: str
    commercial: bool = True


PIPELINES = {
    "de": Pipeline("de_core_news_sm", "MIT"),
    "en": Pipeline("en_core_web_sm", "MIT"),
    "es": Pipeline("es_core_news_md", "GNU GPL 3.0"),
    "fr": Pipeline("fr_core_news_md", "LGPL-LR"),
    "it": Pipeline("it_core_news_md", "CC BY-NC-SA 3.0", commercial=False),
    "nl": Pipeline("nl_core_news_md", "CC BY-SA 4.0"),
    "pl": Pipeline("pl_core_news_md", "GNU GPL 3.0"),
    "pt": Pipeline("pt_core_news_md", "CC BY-SA 4.0"),
    "sv": Pipeline("sv_core_news_md", "CC BY-SA 4.0"),
}


@dataclass(frozen=True, slots=True)
class Sources:
    """`folders` are pipelines or hold some. `allowed` names the non-commercial pipelines that may be used."""

    cache: Path = DEFAULT_CACHE
    folders: tuple[Path, ...] = ()
    allowed: tuple[str, ...] = ()
    channel: str = "conda-forge"


def base_language(language: str) -> str:
    """`de` for `de-AT`."""
    return language.replace("_", "-").partition("-")[0].lower()


def pipeline_id(language: str, sources: Sources) -> str:
    """`de_core_news_sm-3.8.0`, or nothing for a language without a pipeline."""
    folder = install(language, sources, logger.info)
    return "-".join(_identity(folder)) if folder else ""


def install(language: str, sources: Sources, say: Callable[[str], None]) -> Path | None:
    """The folder of the language's pipeline, which is downloaded only if it is nowhere on this machine."""
    name = _name(language, sources)
    if name is None:
        return None
    if found := _find(name, sources):
        return found
    from filelock import FileLock

    try:
        sources.cache.mkdir(parents=True, exist_ok=True)
        with FileLock(sources.cache / f"{name}.lock"):
            return _find(name, sources) or _download(name, sources, say)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise _not_installed(name, sources, str(error)) from error


def _name(language: str, sources: Sources) -> str | None:
    pipeline = PIPELINES.get(base_language(language))
    return pipeline.name if pipeline and (pipeline.commercial or pipeline.name in sources.allowed) else None


def _find(name: str, sources: Sources) -> Path | None:
    package = importlib.util.find_spec(name)
    installed = map(Path, package.submodule_search_locations or ()) if package else ()
    for root in (*sources.folders, *installed, sources.cache):
        for folder in (root, *sorted(root.glob(f"{name}*")), *sorted(root.glob(f"{name}/{name}-*"))):
            if (folder / "config.cfg").is_file():
                found, version = _identity(folder)
                if found == name and version.startswith(f"{SERIES}."):
                    return folder
    return None


def _identity(folder: Path) -> tuple[str, str]:
    try:
        meta = orjson.loads((folder / "meta.json").read_bytes())
        return f"{meta['lang']}_{meta['name']}", meta["version"]
    except (OSError, ValueError, KeyError) as error:
        raise damaged(folder, error) from error


def damaged(folder: Path, cause: Exception) -> PipelineError:
    return PipelineError(f"The spaCy pipeline in {folder} cannot be read ({cause}). Delete that folder and try again.")


def _download(name: str, sources: Sources, say: Callable[[str], None]) -> Path:
    say(f"Downloading the spaCy pipeline {name} from {sources.channel}")
    with tempfile.TemporaryDirectory(dir=sources.cache, prefix=".download-") as scratch:
        script = Path(__file__).with_name("download.py")
        command = [sys.executable, "-P", str(script), sources.channel, f"spacy-model-{name} {SERIES}.*", scratch]
        result = subprocess.run(command, capture_output=True, text=True, timeout=DOWNLOAD_SECONDS)
        folder = next(Path(scratch).glob(f"package/site-packages/{name}/{name}-*"), None)
        if result.returncode or folder is None:
            raise _not_installed(name, sources, result.stderr.strip() or "the package holds no pipeline")
        # The rename is atomic, so no other process sees half a pipeline.
        installed = folder.rename(sources.cache / folder.name)
    say(f"Installed {installed.name}")
    return installed


def _not_installed(name: str, sources: Sources, cause: str) -> PipelineError:
    return PipelineError(
        f"The spaCy pipeline {name} could not be installed from {sources.channel}: {cause.rstrip('.')}. "
        f"Check the network connection and analyse again, or copy the folder {name}-{SERIES}.0 "
        f"from another machine into {sources.cache}."
    )
