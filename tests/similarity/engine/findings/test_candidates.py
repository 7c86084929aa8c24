import random

from similarity.engine.findings import Bank
from tests.factories import content

WORDS = [f"{first}{second}ung" for first in "bdfgklmn" for second in "aeiou"]


def test_sentences_of_common_words_meet_though_no_two_of_those_stand_side_by_side_in_both():
    rng = random.Random(1)
    others = [" ".join(rng.sample(WORDS[:30], 4)) + f" [{rng.choice(WORDS[:30])}]" for _ in range(1500)]
    others += [f"{word} {' '.join(rng.sample(WORDS[:30], 4))} [ja]" for word in WORDS[30:] * 110]
    pair = ["meung muung naung [niung] noung baung", "[noung] naung meung niung muung beung daung"]
    bank = Bank([content(text) for text in [*pair, *others]])
    assert (0, 1) in {tuple(sorted(each.members)) for each in bank.findings()}
