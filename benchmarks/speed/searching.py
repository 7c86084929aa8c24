"""The search for duplicates in a whole corpus, beside SemHash and checked against exact search."""

from collections import Counter
from collections.abc import Iterator

import orjson

from benchmarks.speed.bench import Bench
from benchmarks.speed.commands import beside
from benchmarks.speed.processes import ROOT, Failed, Timed, timed
from benchmarks.speed.table import Line, Skipped


def search(bench: Bench) -> Iterator[Line]:
    count = Counter(record.get("language") for record in bench.records())["en"]
    if not count:
        raise Skipped("there are no English exercises")
    installation, found = bench.analysed[0], bench.new_folder() / "found.npy"
    ours = installation.probe("search", "find", found)
    corpus = f"`{bench.path.stem}`, English ({count:,})"
    yield beside("Corpus-wide search from stored tags", corpus, ours, "SemHash", _semhash(bench))
    for least, hits, total in orjson.loads(installation.probe("search", "check", found).output):
        recall = f"{hits / total:.1%} ({hits:,} of {total:,} sampled)" if total else "none has one"
        yield Line(f"Nearest neighbour found, where it scores {least:.2f} or more", corpus, recall, peer="exact search")


def _semhash(bench: Bench) -> Timed | None:
    options, (sample, installation) = bench.options, bench.warmed
    try:
        timed([options.semhash, "-c", "import semhash"], installation.environment)
    except Failed:
        return None
    line = [options.semhash, ROOT / "benchmarks" / "speed" / "semhash_peer.py", options.semhash_model]
    timed([*line, sample], installation.environment)
    return timed([*line, bench.path], installation.environment)
