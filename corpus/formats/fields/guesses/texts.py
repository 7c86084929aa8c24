"""Which column is the text: the one with the gaps, else the one that asks."""

from corpus.formats.fields import names
from corpus.formats.fields.guesses.options import option_lists
from corpus.formats.fields.guesses.sample import MOST, OWN_NAME, Sample, is_sentence, is_wording, share, suggests
from corpus.formats.fields.roles import simplified, usual_role
from corpus.formats.gaps import has_blank, has_gap, is_question


def find_text(sample: Sample) -> None:
    named = sample.first("text")
    if named in sample.fixed or _find_halves(sample):
        return
    for name in sample.of("answers", "gaps"):
        # `blank` may be the sentence that has one.
        if name not in sample.fixed and sample.share(name, _is_gapped_sentence) >= MOST > _gap_share(sample, named):
            sample.take(name, "extra")
    if sample.values(named) and sample.share(named, is_wording) < 0.5:
        sample.take(named, "extra")
        named = ""
    others = [name for name in sample.free() if sample.share(name, is_wording) >= 0.5]
    others += [name for name in sample.of("context", "instruction") if not named and name not in sample.fixed]
    others.sort(key=lambda name: (usual_role(name) != "text", not suggests(name, "text")))
    gapped = {name: _gap_share(sample, name) for name in [*filter(None, [named]), *others]}
    best = max(gapped, key=gapped.__getitem__, default="")
    if best and gapped[best] > (0.3 + gapped[named] if named else 0.15):
        if simplified(named) in names.QUESTIONS and simplified(best) in names.MATERIALS and sample.varies(named):
            sample.take(best, "context")
        else:
            sample.take(best, "text", "text, because it has the gaps")
            sample.roles |= {named: _role_beside_the_text(sample, named)} if named else {}
    elif named:
        _settle_rivals(sample, named, has_gaps=gapped[named] > 0.3)
    else:
        _find_without_gaps(sample, others)


def _is_gapped_sentence(value: object) -> bool:
    return isinstance(value, str) and is_sentence(value) and has_blank(value)


def _gap_share(sample: Sample, header: str) -> float:
    """Of all rows. Beside an answer or a named text only a blank counts, since brackets and stars have other uses."""
    is_outsider = bool(sample.of("text")) and not suggests(header, "text")
    test = has_blank if is_outsider or sample.of("answers") or sample.free("answers") else has_gap
    may_be_pieces = not is_outsider or names.PIECES.search(simplified(header))
    cells = (row.get(header) for row in sample.rows)
    return share(cells, lambda value: test(value) if isinstance(value, str) else may_be_pieces and is_wording(value))


def _find_halves(sample: Sample) -> bool:
    """What stands before the gap and what stands after it may have a column each."""
    before, after = sample.carried(names.BEFORE_THE_GAP), sample.carried(names.SUGGESTS["text_after"])
    before = before or [name for name in sample.of("text") if after and "after" in simplified(after[0])]
    if not (before and after and sample.share(before[0], is_wording)) or sample.text_share(
        sample.first("text"), has_blank
    ):
        return False
    sample.replace(before[0], "text")
    sample.take(after[0], "text_after")
    return True


def _role_beside_the_text(sample: Sample, header: str) -> str:
    """For a column that is named like the text, but is not it."""
    if simplified(header) in names.PASSAGES:
        return "extra" if sample.of("context") else "context"
    asks = simplified(header) in names.QUESTIONS | names.TASKS and sample.share(header, is_sentence)
    return "instruction" if asks and not sample.of("instruction") else "extra"


def _settle_rivals(sample: Sample, named: str, has_gaps: bool) -> None:
    """A question beside a sentence is about that sentence, unless all rows ask the same."""
    for rival in sample.free():
        is_a_question = simplified(rival) in names.QUESTIONS
        if (usual_role(rival) == "text" or is_a_question) and sample.share(rival, is_wording) >= 0.5:
            asks = is_a_question or simplified(named) in names.PASSAGES
            if asks and not has_gaps and sample.varies(rival) and not sample.of("context"):
                sample.roles |= {named: "context", rival: "text"}
                return
            sample.take(rival, _role_beside_the_text(sample, rival))


def _find_without_gaps(sample: Sample, candidates: list[str]) -> None:
    candidates = [name for name in candidates if not suggests(name, "answers")]
    candidates = [name for name in candidates if sample.share(name, lambda value: isinstance(value, str))]
    asking = [name for name in candidates if sample.share(name, is_question) > 0.4]
    suggested = [name for name in candidates if suggests(name, "text") and sample.roles[name] == "extra"]
    faulty = [name for name in sample.of("distractors") + sample.free() if names.FAULTY.search(simplified(name))]
    if (
        sample.carried(names.FRONT)
        and sample.carried(names.BACK)
        and not (suggested or sample.of("answers", "options"))
    ):
        return  # The two sides of a card, whatever its example asks.
    if found := [name for name in suggested if name in asking] or suggested or asking:
        sample.take(found[0], "text", "text")
    elif len(faulty) == 1 and faulty[0] not in sample.fixed and sample.share(faulty[0], is_sentence) >= MOST:
        sample.take(faulty[0], "text", "sentence to correct")
        sample.guess.type = "correction"
    elif sample.of("answers", "options") or sample.free("answers") or option_lists(sample):
        worded = [name for name in candidates if name != OWN_NAME or len(candidates) == 1]
        worded.sort(key=lambda name: (not sample.varies(name), -sample.length(name)))
        fronts = [name for name in worded if names.FRONT.search(simplified(name))]
        if found := fronts or [name for name in worded if not suggests(name, "tokens")]:
            sample.take(found[0], "text", "text")
    elif not sample.has_names and len(candidates) > 3:
        sample.take(max(candidates, key=sample.length), "text", "text")
