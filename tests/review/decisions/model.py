"""A corpus as plain dictionaries, for the state machine to compare the product with."""

from copy import deepcopy

REDUNDANT = {"duplicate", "redundant", "repeat"}


class Model:
    """`facts` maps (exercise id, field) to a value. An action is the facts that it changed, so undoing is plain."""

    def __init__(self):
        self.facts = {}
        # In order, each as (the pair, their texts, who, the label, whether it settles).
        self.verdicts = []
        self._reverses = {}
        self._saved = {}

    def add(self, pk, section, text):
        self.set(pk, state="active", section=section, text=text, locked=False, keeper=None)

    def set(self, pk, **values):
        self.facts.update({(pk, name): value for name, value in values.items()})

    def judge(self, pair, who, label, settles=False):
        self.facts[len(self.verdicts), "stands"] = True
        self.verdicts.append((pair, self.texts(pair), who, label, settles))

    def commit(self, action_id):
        """What was set since the last commit is this action's."""
        changed = (key for key, value in self.facts.items() if self._saved.get(key) != value)
        self._reverses[action_id] = {key: self._saved.get(key) for key in changed}
        self._saved = deepcopy(self.facts)

    def undo(self, action_id):
        # An exercise whose creation is undone only goes out of sight.
        self.facts.update(
            {
                key: was
                for key, was in self._reverses[action_id].items()
                if key[1] not in ("text", "section", "locked") or was is not None
            }
        )

    def of(self, pk, name):
        return self.facts[pk, name]

    def texts(self, pair):
        return tuple(self.of(pk, "text") for pk in pair)

    def ids(self, *states):
        return [pk for (pk, name), value in self.facts.items() if name == "state" and value in states]

    def exercises(self):
        names = ("state", "section", "text", "locked", "keeper")
        return {pk: tuple(self.of(pk, name) for name in names) for pk in self.ids("active", "retired")}

    def counting(self):
        """For each pair as it reads now, each person's last label since it was last settled."""
        found = {}
        for place, (pair, texts, who, label, settles) in enumerate(self.verdicts):
            if self.facts[place, "stands"] and texts == self.texts(pair):
                found[pair] = ({} if settles else found.get(pair, {})) | {who: label}
        return found

    def sides(self):
        """True for redundant, False for not, and None for a pair that needs settling."""
        found = {pair: {side_of(label) for label in labels.values()} for pair, labels in self.counting().items()}
        return {pair: sides.pop() if len(sides) == 1 else None for pair, sides in found.items()}

    def heir(self, pk):
        while pk and self.of(pk, "state") == "retired":
            pk = self.of(pk, "keeper")
        return pk


def side_of(label):
    return None if label == "unsure" else label in REDUNDANT
