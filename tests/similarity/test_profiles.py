import pytest

from similarity import profiles


@pytest.mark.parametrize(
    ("language", "name", "reason"),
    [("tr", "Turkish", "no grammar model"), ("it", "Italian", "commercial"), ("", "This language", "no grammar model")],
)
def test_a_language_without_tags_is_named_with_the_reason(settings, language, name, reason):
    settings.TAGGED_LANGUAGES = ()
    said = profiles.why_untagged(language)
    assert said.startswith(f"{name} is scored") and reason in said
