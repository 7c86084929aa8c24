import pytest

from corpus.content import Content, Gap
from corpus.formats.markup import framed


@pytest.mark.parametrize(
    ("address", "tag"),
    [
        ("zug.ogg", "audio"),
        ("https://example.org/Zug.M4A?v=1.2#t=3", "audio"),
        ("data:audio/mpeg;base64,AAAA", "audio"),
        ("zug.webm", "video"),
        ("zug.png", "img"),
    ],
)
def test_media_get_their_player_whatever_types_the_system_knows(address, tag):
    assert framed("", Content("Wir fahren mit ___ Zug.", (Gap("dem"),), "de", media=(address,)), "").startswith(
        f"<{tag} "
    )
