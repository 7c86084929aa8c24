"""HTML to the text that a learner sees, and back."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from hashlib import blake2b

from lxml import etree

from corpus.content import Content, Gap, with_gaps
from corpus.formats.errors import FormatError

# Stands for a gap while the markup around it is removed. Unicode reserves it for such inner use.
MARK = "\ufdd0"

# By extension. `mimetypes` knows few of them without the system's own list, which differs from one to the next.
_PLAYERS = {
    **dict.fromkeys(("aac", "aif", "aiff", "flac", "m4a", "mp3", "oga", "ogg", "opus", "spx", "wav", "wma"), "audio"),
    **dict.fromkeys(("3gp", "avi", "flv", "m4v", "mkv", "mov", "mp4", "mpeg", "mpg", "ogv", "webm", "wmv"), "video"),
}
_KEPT = "\ufdd1"
_BREAKS = frozenset(
    ("br", "hr", "p", "div", "section", "figure", "blockquote", "pre", "table", "tr")
    + ("ul", "ol", "li", "dd", "dt", "h1", "h2", "h3", "h4", "h5", "h6")
)
_CELLS = frozenset({"td", "th"})
_UNSEEN = frozenset({"script", "style", "head", "rt", "rp"})
_MEDIA = frozenset({"img", "audio", "video", "source", "embed", "iframe"})
_SPACES = re.compile(r"[ \t\r\n\f\xa0]+")
_SURELY_HTML = re.compile(
    r"</[a-z][a-z0-9]*>|<(?:br|hr|img|p)\b[^<>]*>|&(?:[a-z]{2,8}|#\d+|#x[0-9a-f]+);", re.IGNORECASE
)
_INSTRUCTION = re.compile(r'<p class="instruction">(.*?)</p>')
_CONTEXT = re.compile(r'<p class="context">(.*?)</p>')
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


@dataclass
class _Collector:
    parts: list[str] = field(default_factory=list)
    media: list[str] = field(default_factory=list)
    unseen: int = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self.unseen += tag in _UNSEEN
        self._separate(tag)
        if tag in _MEDIA and (address := attributes.get("src", "").strip()):
            is_embedded = address.startswith("data:")
            self.media.append("embedded-" + media_hash(address) if is_embedded else address)

    def end(self, tag: str) -> None:
        self.unseen -= tag in _UNSEEN
        self._separate(tag)

    def data(self, text: str) -> None:
        if not self.unseen:
            self.parts.append(text.replace("\n", " "))

    def close(self) -> str:
        return "".join(self.parts)

    def _separate(self, tag: str) -> None:
        self.parts.append("\n" if tag in _BREAKS else " " if tag in _CELLS else "")


def text_and_media(markup: str) -> tuple[str, tuple[str, ...]]:
    """Blocks and `<br>` become line ends. The media are the addresses of pictures and sounds."""
    if markup.count("<") == 2 and markup.startswith("<p>") and markup.endswith("</p>"):
        markup = markup[3:-4]  # The usual case, which needs no parser.
    if "<" not in markup:
        return _SPACES.sub(" ", html.unescape(markup)).strip(), ()
    collector = _Collector()
    try:
        parser = etree.HTMLParser(target=collector, encoding="utf-8", huge_tree=True)
        text = etree.fromstring(b"<body>" + markup.encode(), parser)
    except (etree.LxmlError, UnicodeError) as error:
        raise FormatError(f"The HTML cannot be read ({error}).") from error
    lines = (_SPACES.sub(" ", line).strip() for line in text.split("\n"))
    return "\n".join(filter(None, lines)), tuple(dict.fromkeys(collector.media))


def plain(markup: str) -> str:
    return text_and_media(markup)[0]


def marked_text(text: str, gaps: Sequence[Gap]) -> str:
    """`Content.text` from a text that has a MARK for each of these gaps."""
    if text.count(MARK) != len(gaps):
        raise FormatError("A gap stands inside an HTML tag or comment, where no learner would see it.")
    return with_gaps(text.split(MARK))


def media_hash(data: str) -> str:
    """Part of an attached file's stored and exported name, so it is short and never changes."""
    return blake2b(data.encode(), digest_size=6).hexdigest()


def xml_safe(text: str) -> str:
    return _NOT_IN_XML.sub(" ", text)


def to_html(text: str, special: str = "") -> str:
    """The `special` characters become entities, which keeps them from the gap syntax of the format around them."""
    escaped = html.escape(xml_safe(text), quote=False).replace("\n", "<br>")
    return escaped.translate({ord(character): f"&#{ord(character)};" for character in special})


def maybe_html(text: str) -> str:
    """HTML for a field that may hold either plain text or markup, and does not say which."""
    return text.replace("\n", "<br>") if _SURELY_HTML.search(text) else to_html(text)


def from_markdown(text: str, kept: re.Pattern[str]) -> str:
    """HTML in which what `kept` matches stands as it was written, as gaps and blanks must."""
    from markdown_it import MarkdownIt

    saved = iter([found[0] for found in kept.finditer(text)])
    rendered = MarkdownIt("commonmark").enable("table").render(kept.sub(_KEPT, text.replace(_KEPT, "")))
    return re.sub(_KEPT, lambda _: next(saved, ""), rendered)


def framed(body: str, content: Content, special: str) -> str:
    """The HTML of a text, with its instruction and context before it and its media after it."""
    instruction = content.instruction and f'<p class="instruction">{to_html(content.instruction, special)}</p>'
    context = content.context and f'<p class="context">{to_html(content.context, special)}</p>'
    return instruction + context + body + "".join(map(_media_tag, content.media))


def unframed(markup: str) -> tuple[str, str, str]:
    """The instruction and the context that `framed` wrote, and the HTML after them."""
    found = []
    for part in (_INSTRUCTION, _CONTEXT):
        match = part.match(markup)
        found.append(plain(match[1]) if match else "")
        markup = markup[match.end() :] if match else markup
    return found[0], found[1], markup


def _media_tag(address: str) -> str:
    named = re.match("data:(audio|video)/", address)
    kind = named[1] if named else _PLAYERS.get(re.split("[?#]", address)[0].rpartition(".")[2].lower())
    source = html.escape(xml_safe(address)).replace("{", "&#123;")
    return f'<{kind} controls src="{source}"></{kind}>' if kind else f'<img src="{source}">'
