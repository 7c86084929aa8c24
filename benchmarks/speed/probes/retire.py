"""Retire the first exercise."""

from benchmarks.speed.probes.session import signed_in
from corpus.models import Exercise

first = Exercise.objects.earliest("pk")
address = f"/api{first.corpus.get_absolute_url()}exercises/retire/"
answer = signed_in().post(address, {"exercises": [first.pk]}, content_type="application/json")
assert answer.status_code < 300, answer.content
