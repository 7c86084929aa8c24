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

DEFAULT_CACHE = platformdirs.user_cache_path("dittograph") / "pipelines"
DOWNLOAD_SECONDS = 900
# A loaded pipeline takes 50 to 700 MB, and loads again in a second or less.
PIPELINES_HELD = 3

logger = logging.getLogger(__name__)


class PipelineError(Exception):
    """A pipeline could not be installed or read. The message says what to do."""


@dataclass(frozen=True, slots=True)
class Pipeline:
    name: str
    licence: str
    # The newest on the channel.
    series: str = "3.8"
    # The modules that its tokenizer imports, and the extra of ours that installs them.
    needs: tuple[str, ...] = ()
    extra: str = ""

    @property
    def is_commercial(self) -> bool:
        return "-NC" not in self.licence

    @property
    def lacks_extra(self) -> bool:
        return not all(map(importlib.util.find_spec, self.needs))


PIPELINES = {
    "ca": Pipeline("ca_core_news_md", "GNU GPL 3.0"),
    "da": Pipeline("da_core_news_md", "CC BY-SA 4.0"),
    "de": Pipeline("de_core_news_sm", "MIT"),
    "el": Pipeline("el_core_news_md", "CC BY-NC-SA 3.0"),
    "en": Pipeline("en_core_web_sm", "MIT"),
    "es": Pipeline("es_core_news_md", "GNU GPL 3.0"),
    "fi": Pipeline("fi_core_news_md", "CC BY-SA 4.0"),
    "fr": Pipeline("fr_core_news_md", "LGPL-LR"),
    "hr": Pipeline("hr_core_news_md", "CC BY-SA 4.0"),
    "it": Pipeline("it_core_news_md", "CC BY-NC-SA 3.0"),
    "ja": Pipeline("ja_core_news_md", "CC BY-SA 4.0", extra="japanese", needs=("sudachipy", "sudachidict_core")),
    "ko": Pipeline("ko_core_news_md", "CC BY-SA 4.0"),
    "lt": Pipeline("lt_core_news_md", "CC BY-SA 4.0"),
    "mk": Pipeline("mk_core_news_md", "CC BY-SA 4.0"),
    "nb": Pipeline("nb_core_news_md", "MIT"),
    "nl": Pipeline("nl_core_news_md", "CC BY-SA 4.0"),
    "pl": Pipeline("pl_core_news_md", "GNU GPL 3.0"),
    "pt": Pipeline("pt_core_news_md", "CC BY-SA 4.0"),
    "ro": Pipeline("ro_core_news_md", "CC BY-SA 4.0"),
    "ru": Pipeline("ru_core_news_lg", "MIT", series="3.4"),
    "sl": Pipeline("sl_core_news_md", "CC BY-SA 4.0"),
    "sv": Pipeline("sv_core_news_md", "CC BY-SA 4.0"),
    "zh": Pipeline("zh_core_web_md", "MIT", extra="chinese", needs=("spacy_pkuseg",)),
}
PIPELINES["no"] = PIPELINES["nb"]


@dataclass(frozen=True, slots=True)
class Sources:
    """`folders` are pipelines or hold some. `allowed` names the non-commercial pipelines that may be used."""

    cache: Path = DEFAULT_CACHE
    folders: tuple[Path, ...] = ()
    allowed: tuple[str, ...] = ()
    channel: str = "conda-forge"
    # If there are any, no other language is tagged.
    languages: tuple[str, ...] = ()


def base_language(language: str) -> str:
    """`de` for `de-AT`."""
    return language.replace("_", "-").partition("-")[0].lower()


def pipeline_id(language: str, sources: Sources) -> str:
    """`de_core_news_sm-3.8.0`, or nothing for a language without a pipeline."""
    folder = install(language, sources, logger.info)
    return "-".join(_identity(folder)) if folder else ""


def install(language: str, sources: Sources, say: Callable[[str], None]) -> Path | None:
    """The folder of the language's pipeline, which is downloaded only if it is nowhere on this machine."""
    if why_untagged(language, sources):
        return None
    pipeline = PIPELINES[base_language(language)]
    if found := _find(pipeline, sources):
        return found
    from filelock import FileLock

    try:
        sources.cache.mkdir(parents=True, exist_ok=True)
        with FileLock(sources.cache / f"{pipeline.name}.lock"):
            return _find(pipeline, sources) or _download(pipeline, sources, say)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise _not_installed(pipeline, sources, str(error)) from error


def why_untagged(language: str, sources: Sources) -> str:
    """Why the language is scored without a pipeline, and what would give it one. Empty where it has one."""
    pipeline = PIPELINES.get(base_language(language))
    if pipeline is None:
        return "There is no grammar model for it."
    if sources.languages and base_language(language) not in sources.languages:
        return "The setting DITTOGRAPH_TAGGED_LANGUAGES leaves it out."
    if not pipeline.is_commercial and pipeline.name not in sources.allowed:
        return f"Its model forbids commercial use. To use it, name {pipeline.name} in DITTOGRAPH_PIPELINES_ALLOWED."
    return f"Install Dittograph's “{pipeline.extra}” extra to include it." if pipeline.lacks_extra else ""


def _find(pipeline: Pipeline, sources: Sources) -> Path | None:
    name = pipeline.name
    package = importlib.util.find_spec(name)
    installed = map(Path, package.submodule_search_locations or ()) if package else ()
    for root in (*sources.folders, *installed, sources.cache):
        for folder in (root, *sorted(root.glob(f"{name}*")), *sorted(root.glob(f"{name}/{name}-*"))):
            if (folder / "config.cfg").is_file():
                found, version = _identity(folder)
                if found == name and version.startswith(f"{pipeline.series}."):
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


def _download(pipeline: Pipeline, sources: Sources, say: Callable[[str], None]) -> Path:
    name = pipeline.name
    say(f"Downloading the grammar model {name} from {sources.channel}")
    with tempfile.TemporaryDirectory(dir=sources.cache, prefix=".download-") as scratch:
        script = Path(__file__).with_name("download.py")
        package = f"spacy-model-{name} {pipeline.series}.*"
        command = [sys.executable, "-P", str(script), sources.channel, package, scratch]
        result = subprocess.run(command, capture_output=True, text=True, timeout=DOWNLOAD_SECONDS)
        folder = next(Path(scratch).glob(f"package/site-packages/{name}/{name}-*"), None)
        if result.returncode or folder is None:
            raise _not_installed(pipeline, sources, result.stderr.strip() or "the package holds no pipeline")
        # The rename is atomic, so no other process sees half a pipeline.
        installed = folder.rename(sources.cache / folder.name)
    say(f"Installed {installed.name}")
    return installed


def _not_installed(pipeline: Pipeline, sources: Sources, cause: str) -> PipelineError:
    return PipelineError(
        f"The spaCy pipeline {pipeline.name} could not be installed from {sources.channel}: {cause.rstrip('.')}. "
        f"Check the network connection and analyse again, or copy the folder {pipeline.name}-{pipeline.series}.0 "
        f"from another machine into {sources.cache}."
    )
