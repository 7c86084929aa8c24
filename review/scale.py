"""The one colour scale for scores. Lightness falls steadily, so it reads without colour vision."""

from bisect import bisect_right

STOPS = ((0.0, "#f1f8ea"), (0.25, "#d7e6ac"), (0.5, "#f0b560"), (0.75, "#cb4f2e"), (1.0, "#741022"))
BUCKETS = (("0–0.10", 0.05), ("0.10–0.25", 0.2), ("0.25–0.50", 0.39), ("0.50–0.75", 0.62), ("above 0.75", 0.9))
# From here on, white text has more contrast than black.
WHITE_TEXT_FROM = 0.745


def colour(score: float) -> str:
    score = min(max(score, 0.0), 1.0)
    upper = min(bisect_right([at for at, _ in STOPS], score), len(STOPS) - 1)
    (start, low), (end, high) = STOPS[upper - 1], STOPS[upper]
    share = (score - start) / (end - start)
    channels = zip(bytes.fromhex(low[1:]), bytes.fromhex(high[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in channels).hex()


def ink(score: float) -> str:
    return "#fff" if score >= WHITE_TEXT_FROM else "#000"


def style(score: float) -> str:
    return f"background:{colour(score)};color:{ink(score)}"


# For a script that paints: the colour and the ink of each hundredth.
PALETTE = [(colour(step / 100), ink(step / 100)) for step in range(101)]
