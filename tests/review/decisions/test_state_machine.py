"""Any sequence of actions, undos and redos leaves the corpus as a plain model says, and can be taken back."""

import os
from contextlib import ExitStack

from django.db import transaction
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from corpus.errors import Refused
from review.decisions import keeps, locks, lookup, settlements
from review.decisions.history import undo
from review.decisions.verdicts import Judgement, judge
from review.editing.moves import move
from review.labelling import answers, assignments, stale
from review.models import Action, Consensus, Kept, Label
from tests.review.decisions import steps
from tests.review.decisions.model import Model, side_of
from tests.review.transfer.banks import DATIVE, MODALS, Bank, rows

EXAMPLES = int(os.environ.get("DITTOGRAPH_TEST_EXAMPLES", 25))
FILE = rows([DATIVE[0], *DATIVE[:2]], section="Dativ") + rows(MODALS[:2], ids=False, section="Modalverben")
LINES = [*DATIVE, *MODALS]

picks = st.integers(0, 7)
# Actions must meet on the same exercises to get in each other's way.
few = st.integers(0, 1)
people = st.integers(0, 1)
labels = st.sampled_from(Label.values)


def pick(items, number):
    return items[number % len(items)] if items else None


class Editors(RuleBasedStateMachine):
    def __init__(self, corpus, members):
        super().__init__()
        self.corpus, self.members, self.user = corpus, members, members[0].user
        self.rollback = ExitStack()
        self.rollback.enter_context(transaction.atomic())
        self.rollback.callback(transaction.set_rollback, True)
        self.bank, self.model, self.files = Bank(corpus, self.user), Model(), 0
        self.first = self.bank.load(FILE).action
        self.sections = list(corpus.sections.all())
        self.note_arrivals(self.first)
        self.imported = self.stored(), self.orders()

    def stored(self):
        return {
            one.pk: (one.state, one.section_id, one.content.inline, one.locked, one.kept_instead_id)
            for one in self.corpus.exercises.select_related("revision")
        }

    def orders(self):
        return [list(section.exercises.order_by("position").values_list("pk", flat=True)) for section in self.sections]

    def one(self, number, *states):
        pk = pick(self.model.ids(*states or ("active", "retired")), number)
        return pk and lookup.required(self.corpus, [pk])[0]

    def two(self, first, second):
        a, b = self.one(first, "active"), self.one(second, "active")
        return sorted((a, b), key=lambda one: one.pk) if a != b else None

    def note_arrivals(self, action):
        for pk, (_, section, text, *_) in self.stored().items():
            if (pk, "state") not in self.model.facts:
                self.model.add(pk, section, text)
        self.model.commit(action.pk)

    def act(self, perform, expect, refused=False):
        """`refused` is None where either is right. An action that goes through keeps the locks, and warns of losses."""
        locked = [pk for pk in self.model.ids("active") if self.model.of(pk, "locked")]
        places, covered = self.places(), [pk for pk in self.model.ids("retired") if self.model.heir(pk)]
        try:
            action = perform()
        except Refused:
            assert refused is not False
            return
        assert not refused
        if not action.pk:
            return
        expect()
        self.model.commit(action.pk)
        now = self.places()
        for pk in locked:
            (section, before), (section_now, after) = places[pk], now[pk]
            stayed = places.keys() & now.keys() - {
                each for each in now if each in places and places[each][0] != now[each][0]
            }
            assert section == section_now and (len(before) == len(after) or before & stayed == after & stayed)
        if any(self.model.of(pk, "state") == "retired" and not self.model.heir(pk) for pk in covered):
            assert action.warning

    def places(self):
        """Each active exercise's section, and the exercises before it."""
        found, active = {}, set(self.model.ids("active"))
        for section, order in enumerate(self.orders()):
            order = [pk for pk in order if pk in active]
            found.update({pk: (section, set(order[:place])) for place, pk in enumerate(order)})
        return found

    @rule(section=picks)
    def import_more(self, section):
        self.files += 1
        line = f"Im Regal stehen {self.files} Bücher über [den] Krieg Nummer {self.files}."
        records = rows([line], ids=False, section=pick(self.sections, section).title)
        self.note_arrivals(self.bank.load(records, f"more-{self.files}.jsonl").action)

    @rule(section=picks, line=st.sampled_from(LINES))
    def add(self, section, line):
        self.note_arrivals(steps.add(self.user, pick(self.sections, section), line)[0])

    @rule(first=st.integers(0, 1), second=st.integers(1, 2), who=people, label=labels)
    def verdict(self, first, second, who, label):
        if pair := self.two(first, second):
            key, user = (pair[0].pk, pair[1].pk), self.members[who].user
            self.act(
                lambda: judge(self.corpus, user, Judgement(*pair, label)), lambda: self.model.judge(key, who, label)
            )

    @rule(number=picks, who=people, label=labels)
    def settle(self, number, who, label):
        shown = set(self.model.ids("active", "retired"))
        if key := pick([key for key in self.model.counting() if shown.issuperset(key)], number):
            judgement = Judgement(*lookup.required(self.corpus, key), label)
            self.act(
                lambda: settlements.settle(self.members[who], judgement),
                lambda: self.model.judge(key, who, label, settles=True),
                refused=label == "unsure",
            )

    @rule(who=people)
    def confirm(self, who):
        member = self.members[who]
        for turn in assignments.deal(member, "stale", count=1).turns:
            key = turn.a_id, turn.b_id
            earlier = self.corpus.verdicts.get(pk=stale.to_confirm(member)[key])
            later = self.corpus.verdicts.filter(a=earlier.a, b=earlier.b, pk__gt=earlier.pk, withdrawn=False)
            assert not later.filter(origin="settling", revision_a=earlier.revision_a, revision_b=earlier.revision_b)
            self.act(
                lambda turn=turn, label=earlier.label: answers.answer(member, turn, label),
                lambda key=key, label=earlier.label: self.model.judge(key, who, label),
            )

    @rule(first=picks, second=picks)
    def keep(self, first, second):
        if pair := self.two(first, second):
            self.act(lambda: keeps.keep_all(self.corpus, self.user, pair), lambda: None)

    @rule(number=few, keeper=st.none() | picks)
    def retire(self, number, keeper):
        one, keeper = self.one(number, "active"), None if keeper is None else self.one(keeper)
        if one and one != keeper:
            self.act(
                lambda: steps.retire(self.user, one, keeper),
                lambda: self.model.set(one.pk, state="retired", keeper=keeper and keeper.pk),
                refused=one.locked or bool(keeper and not keeper.is_active),
            )

    @rule(number=picks)
    def restore(self, number):
        if one := self.one(number, "retired"):
            self.act(lambda: steps.restore(self.user, one), lambda: self.model.set(one.pk, state="active", keeper=None))

    @rule(number=few)
    def lock_or_unlock(self, number):
        if one := self.one(number, "active"):
            self.act(
                lambda: locks.lock(self.corpus, self.user, [one], not one.locked),
                lambda: self.model.set(one.pk, locked=not one.locked),
            )

    @rule(number=few | picks, section=picks, place=st.none() | st.integers(1, 4))
    def move(self, number, section, place):
        if one := self.one(number, "active"):
            section = pick(self.sections, section)
            self.act(
                lambda: move(self.corpus, self.user, [one], section, place),
                lambda: self.model.set(one.pk, section=section.pk),
                refused=one.locked,
            )

    @rule(number=st.integers(0, 3), line=st.sampled_from(LINES))
    def rewrite(self, number, line):
        one = self.one(number)
        self.act(lambda: steps.rewrite(self.user, one, line), lambda: self.model.set(one.pk, text=line))

    @rule(number=picks)
    def undo(self, number):
        self.take_back(pick(list(self.in_force()), number))

    @rule(number=picks)
    def redo(self, number):
        self.take_back(pick(list(self.corpus.actions.filter(is_undoing=True, undone_by=None)), number))

    def in_force(self):
        return Action.in_force().filter(corpus=self.corpus, pk__gt=self.first.pk)

    def take_back(self, action):
        if action:
            is_newest = action in (self.corpus.actions.first(), self.in_force().first())
            self.act(
                lambda: undo(action, self.members[0]), lambda: self.model.undo(action.pk), False if is_newest else None
            )

    @invariant()
    def exercises_are_as_the_model_says(self):
        assert self.stored() == self.model.exercises()

    @invariant()
    def positions_are_distinct(self):
        positions = list(self.corpus.exercises.values_list("section", "position"))
        assert len(set(positions)) == len(positions)

    @invariant()
    def verdicts_and_settlements_come_to_what_the_model_says(self):
        rows = Consensus.standing(self.corpus.pk).values_list("a", "b", "label")
        assert {(a, b): side_of(label) for a, b, label in rows} == self.model.sides()

    def teardown(self):
        with self.rollback:
            while action := self.in_force().first():
                undo(action, self.members[0])
            assert (self.stored(), self.orders()) == self.imported
            assert not Consensus.objects.exists() and not Kept.standing().exists()


def test_any_sequence_of_actions_keeps_the_invariants_and_can_be_undone(corpus, owner, editor):
    members = [user.memberships.get() for user in (owner, editor)]
    seeded = settings(
        max_examples=EXAMPLES,
        stateful_step_count=30,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(lambda: Editors(corpus, members), settings=seeded)
