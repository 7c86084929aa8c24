"""SemHash on a corpus's English sentences: semhash_peer.py MODEL CORPUS.jsonl. It needs nothing of Dittograph's."""

import json
import sys
from pathlib import Path

from model2vec import StaticModel
from semhash import SemHash


def main(model: str, corpus: str) -> None:
    with Path(corpus).open(encoding="utf-8") as lines:
        records = [record for record in map(json.loads, lines) if record.get("language") == "en"]
    texts = []
    for record in records:
        pieces = zip(record["text"].split("___"), [*record["answers"], ""], strict=False)
        texts.append("".join(piece + answer for piece, answer in pieces))
    index = SemHash.from_records(texts, model=StaticModel.from_pretrained(model, force_download=False))
    print(len(index.self_deduplicate().filtered), "duplicates")


if __name__ == "__main__":
    main(*sys.argv[1:])
