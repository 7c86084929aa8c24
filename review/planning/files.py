"""The plan and the briefs as files to save."""

from django.http import Http404, HttpResponse

from corpus.models import Corpus, Member, Section
from review.downloads import TABLES, attachment
from review.planning import brief_text, briefs, needs


def plan(corpus: Corpus, format: str, **query: str) -> HttpResponse:
    if format not in TABLES:
        raise Http404
    table = needs.table(needs.chosen(needs.of_corpus(corpus), **query), format)
    return attachment(table, f"{corpus.name} plan", format)


def brief(member: Member, section: Section) -> HttpResponse:
    text = brief_text.markdown(briefs.required(member.corpus, section, member.is_blind))
    return HttpResponse(text, content_type="text/markdown; charset=utf-8")
