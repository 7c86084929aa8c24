"""Rewriting a corpus's rule."""

from django.db.models import Max, QuerySet

from corpus.errors import Refused
from corpus.formats.decoding import unix_lines
from corpus.models import Corpus, Member, Rule
from review.decisions.history import acting
from review.models import Action

MAX_LENGTH = 20_000


def versions(corpus: Corpus) -> QuerySet[Rule]:
    return corpus.rules.select_related("author").order_by("-version")


def rewrite(member: Member, text: str, based_on: int | None = None) -> Action:
    """Add a version. Verdicts keep the one that they were given under."""
    corpus, text = member.corpus, unix_lines(text).strip()
    with acting(corpus, member.user, "rule") as edit:
        current = corpus.rule
        if text != current.text:
            if based_on not in (None, current.version):
                raise Refused(f"The rule is at version {current.version} by now. Read that in another tab first.")
            version = corpus.rules.aggregate(last=Max("version"))["last"] + 1
            rule = Rule.objects.create(corpus=corpus, version=version, text=text, author=member.user)
            edit.action.summary = f"Wrote version {version} of the rule"
            edit.note(Rule, "withdrawn", {rule.pk: True}, {rule.pk: False})
    return edit.action
