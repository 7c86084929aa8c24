"""A site on which people have made one of everything."""

from tests.faults.working import bank, judge
from tests.serving import DEMO, until

# What takes hundreds of verdicts or an embedding model to come by.
_BY_HAND = """
import django
django.setup()
from review.models import AcceptedContradiction, Adoption, Evidence
from similarity.models import TopicIndex, Vector
one = {"corpus_id": 1}
estimates = {"precision": [0.9, 0.8, 1.0], "recall": [0.7, 0.6, 0.8]}
Evidence.objects.create(
    **one, threshold=0.5, target=0.9, profile_number=1, judged=30, drawn=30, pairs=[], **estimates
)
Adoption.objects.create(**one, before=b"\\\\0", after=bytes(range(256)))
AcceptedContradiction.objects.create(**one, key="a contradiction")
Vector.objects.create(index=TopicIndex.objects.create(**one), exercise_id=1, revision_id=1, values=bytes(768))
"""


def furnish(site):
    site.bring_in(DEMO.read_bytes(), "demo.jsonl")
    for number in range(12):
        assert judge(site, site.reviewers[number % 3], number).ok
    turns = site.ask("POST", "/turns/", json={})["turns"]
    site.ask("POST", f"/turns/{turns[0]['id']}/verdict/", json={"label": "unsure", "reason": "12"})
    site.ask("POST", f"/turns/{turns[1]['id']}/skip/")
    families = members_of_families(site)[:2]
    site.ask("PUT", f"/families/{families[0][0]}/note/", json={"text": "Nur das Verkehrsmittel wechselt: 🚌"})
    site.ask("POST", "/triage/keep/", json={"members": families[1]})
    duplicate = f"/findings/{site.ask('GET', '/findings/?finding=duplicate')['results'][-1]['id']}/"
    site.ask("POST", duplicate, json={"token": site.ask("GET", duplicate)["token"]})
    site.ask("PUT", "/planning/1/syllabus/", json={"forms": ["dem", "der", "den"]})
    site.ask("POST", "/screening/", json={"text": "Wir fahren mit [dem] Zug nach Bonn.", "language": "de"})
    site.ask("PUT", "/rewrites/1/", json={"comment": "Bitte ein anderes Verb.", "twin": 2})
    site.ask("POST", "/rules/", json={"text": "The same form for the same reason."})
    site.ask("POST", "/invitations/", json={"role": "editor"})
    site.ask("POST", "/exercises/", json={"section": 1, "text": "Sie kommt aus [der] Schweiz.", "language": "de"})
    site.ask("POST", "/exercises/retire/", json={"exercises": [300]})
    site.settle()
    site.ask("POST", "/reorderings/", json={})
    site.ask("POST", "/evaluations/", json={})
    site.bring_in(bank(40, "second"), "second.jsonl")
    site.upload(bank(40, "waiting"), "waiting.jsonl")
    for table in ("review_reordering", "review_evaluation", "review_learning", "review_variantorder"):
        until(lambda table=table: not site.count(f"{table} WHERE state IN ('queued', 'running')"))
    site.python(_BY_HAND)


def members_of_families(site):
    pairs = "SELECT family_id, a_id FROM similarity_pair UNION SELECT family_id, b_id FROM similarity_pair"
    families = {}
    for family, exercise in site.rows(f"{pairs} ORDER BY 1, 2"):
        families.setdefault(family, []).append(exercise)
    return [members for family, members in families.items() if family]
