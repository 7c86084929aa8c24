"""Where exercises stood in the files that they came from, in words such as `sheet “Dativ”, row 5`."""

from corpus.models import SourceFile


def places(corpus_id: int, sources: dict[int, str]) -> dict[int, str]:
    """By exercise, given each one's `source`. The file is named where the corpus has several."""
    files = list(SourceFile.objects.filter(corpus=corpus_id, hidden=False).exclude(sources=[]).only("name", "sources"))
    found: dict[int, str] = {}
    for file in sorted(files, key=lambda each: each.pk):
        own = set(file.sources)
        if ids := [pk for pk, source in sources.items() if source in own]:
            found |= {pk: f"{file.name}, {place}" if files[1:] else place for pk, place in file.places(ids).items()}
    return found
