"""A brief as Markdown, for an author or a generator."""

import re
from collections.abc import Iterable, Iterator

from corpus.formats.languages import language_name
from corpus.wording import counted, excerpt
from review.planning.briefs import Item, Replacement, SectionBrief
from review.planning.families import Listed

# Square brackets stay as they are, since they mark the answers. Without a bracket after it, `]` starts no link.
_MARKUP = re.compile(r"[\\`*<>|~#]|&(?=\w)|(?<=\])[(\[:]|(?<!\w)__?(?=[^\W_])")
_LONGEST_QUOTE = 300


def markdown(found: SectionBrief) -> str:
    return "\n\n".join(filter(None, _paragraphs(found))) + "\n"


def _paragraphs(found: SectionBrief) -> Iterator[str]:
    need, brief = found.need, found.brief
    facts = [f"Level: {found.section.level}." if found.section.level else ""]
    facts += [f"Language: {', '.join(map(language_name, found.languages))}." if found.languages else ""]
    yield f"# Next batch for {_plain(found.section.title)}"
    yield _plain(" ".join([brief.task, *facts]))
    yield "\n".join(f"- **{fault.in_words}.** {_plain(reason)}" for fault, reason in brief.diagnosis.faults.items())
    yield _plain(brief.teaches)
    yield from _part("Mend first", "These have answer keys that contradict each other.", map(_group, found.conflicts))
    yield from _part("What to write", found.on_wishes, (_bullet(wish.text) for wish in brief.to_have))
    yield from _part(
        "What to avoid", "", map(_bullet, [*(wish.text for wish in brief.to_avoid), *brief.used_sentences])
    )
    yield from _part("Notes from the planner", "", map(_notes, found.noted))
    more = [f"- And {counted(found.more_replacements, 'other')}."] * bool(found.more_replacements)
    yield from _part("What to replace", found.on_variants, [*map(_replacement, found.replacements), *more])
    if need.to_write and found.examples.lines:
        # Indented, so that nothing in them needs escaping and an author can copy the form.
        lines = (f"    {line}" for line in found.examples.lines)
        yield from _part("Examples", f"{found.examples.how_to_write} These examples are in the section already:", lines)


def _part(title: str, introduction: str, lines: Iterable[str]) -> list[str]:
    return [f"## {title}", introduction, text] if (text := "\n".join(lines)) else []


def _replacement(each: Replacement) -> str:
    why = f"a {each.kind} of {_quote(each.other)}" if each.other else f"one too many in “{_plain(each.frame)}”"
    return f"- {_quote(each.item)}: {why}"


def _group(items: list[Item]) -> str:
    return "- " + " against ".join(map(_quote, items))


def _notes(family: Listed) -> str:
    notes = (f"  - Note{' (stale)' * each.is_stale}: {_plain(each.note.text)}" for each in family.notes)
    return "\n".join([_bullet(family.summary), *notes])


def _quote(item: Item) -> str:
    return f"“{_plain(excerpt(item.content.plain, _LONGEST_QUOTE))}”"


def _bullet(text: str) -> str:
    return f"- {_plain(text)}"


def _plain(text: str) -> str:
    return _MARKUP.sub(lambda found: "".join("\\" + sign for sign in found[0]), " ".join(text.split()))
