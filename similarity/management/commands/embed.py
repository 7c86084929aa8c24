from argparse import ArgumentParser
from typing import Any

from corpus import commands
from similarity.embeddings import topic_index


class Command(commands.Command):
    help = "Prepare a corpus for search by topic. It needs the embeddings extra."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--corpus", required=True, metavar="NAME")
        parser.add_argument("--drop", action="store_true", help="delete the corpus's vectors instead")

    def handle(self, *args: Any, **options: Any) -> None:
        corpus = commands.corpus_named(options["corpus"])
        if options["drop"]:
            topic_index.drop(corpus)
            self.stdout.write(f"“{corpus}” has no vectors now.")
        else:
            topic_index.build(corpus, self.progress)
            self.stdout.write(f"“{corpus}” can be searched by topic. Vectors: {corpus.topic_index.vectors.count():,}.")
