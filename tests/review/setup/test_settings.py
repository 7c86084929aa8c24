from collections import defaultdict

from lxml import html

from review.decisions.history import undo
from similarity.engine.pairs.kinds import Difference

AS_IT_STARTS = {
    "name": "Course",
    "target_size": 25,
    "protected": ["answer", "negation", "number", "person", "tense"],
    "overlap": 20,
    "blind": True,
}


def test_the_page_offers_every_difference(client_of, corpus, owner):
    form = client_of(owner).get(f"/corpora/{corpus.pk}/settings/").context["form"]
    assert {name.upper() for name, _ in form.fields["protected"].choices} == set(Difference.__members__)
    assert form.initial == AS_IT_STARTS | {"protected_columns": []}


def test_a_change_is_recorded_analysed_and_can_be_undone(client_of, corpus, owner, dative):
    url = f"/corpora/{corpus.pk}/settings/"
    client_of(owner).post(url, AS_IT_STARTS)
    assert not corpus.actions.exists()

    client_of(owner).post(url, AS_IT_STARTS | {"name": "Kurs", "protected": ["answer", "date"]})
    corpus.refresh_from_db()
    assert (corpus.name, corpus.protected) == ("Kurs", Difference.ANSWER | Difference.DATE)
    assert corpus.actions.get().summary == "Changed the name, differences that make a contrast"
    assert corpus.runs.filter(state="queued").exists()

    undo(corpus.actions.get(), corpus.members.get())
    assert client_of(owner).get(f"/api/corpora/{corpus.pk}/").json().items() >= AS_IT_STARTS.items()


def test_a_value_out_of_range_is_refused_and_the_rest_stays_typed(client_of, corpus, owner):
    page = client_of(owner).post(f"/corpora/{corpus.pk}/settings/", AS_IT_STARTS | {"name": "Kurs", "overlap": 101})
    assert 'value="Kurs"' in page.text and page.context["form"].errors.keys() == {"overlap"}
    assert not corpus.actions.exists()


def test_the_api_changes_only_what_it_is_given(client_of, corpus, owner):
    change = {"blind": False, "protected": ["name"]}
    answer = client_of(owner).patch(f"/api/corpora/{corpus.pk}/", change, "application/json").json()
    assert answer.items() >= (AS_IT_STARTS | change).items()


def test_an_older_tab_saves_only_its_own_change(client_of, corpus, owner):
    client, url = client_of(owner), f"/corpora/{corpus.pk}/settings/"
    older_tab = defaultdict(list)
    for name, value in html.fromstring(client.get(url).text).find_class("settings")[0].form_values():
        older_tab[name].append(value)
    client.patch(f"/api/corpora/{corpus.pk}/", {"overlap": 50, "blind": False, "protected": []}, "application/json")
    client.post(url, older_tab | {"name": "Kurs"})
    corpus.refresh_from_db()
    assert (corpus.name, corpus.overlap, corpus.blind, corpus.protected) == ("Kurs", 50, False, 0)
