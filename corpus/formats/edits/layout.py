"""Where each exercise is to stand in its file. The rows of a section trade places, and everything else stays put."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from corpus.formats.records import Address, Record


@dataclass(eq=False)
class Entry:
    """An active exercise as the file has it, if it does, and as it is to be."""

    was: Record | None
    now: Record
    # It belongs in another section than the one that it stands in.
    is_moved: bool = False
    # The edit could not be made in place, so the exercise is written anew.
    is_rewritten: bool = False

    @property
    def is_edited(self) -> bool:
        return self.was is not None and self.was.content != self.now.content

    @property
    def is_changed(self) -> bool:
        return self.was is None or self.is_edited or self.was.section != self.now.section


@dataclass
class Layout:
    # What stands now where an exercise stood. Places that are not listed stay as they are.
    places: dict[Address, list[Entry]] = field(default_factory=dict)
    # The exercises of sections that have no place in the file yet.
    tail: list[Entry] = field(default_factory=list)
    retired: Sequence[Record] = ()

    @property
    def entries(self) -> Iterator[Entry]:
        for entries in (*self.places.values(), self.tail):
            yield from entries

    @property
    def renamed(self) -> dict[str, str]:
        """The sections' new titles, by their titles in the file."""
        staying = ((each.was.section, each.now.section) for each in self.entries if each.was and not each.is_moved)
        return {old: new for old, new in staying if old != new}


def lay_out(
    sections: Sequence[Sequence[Entry]],
    dropped: Sequence[Record],
    order: dict[Address, int],
    part_of: Callable[[Address], Hashable],
) -> Layout:
    """`order` ranks the addresses. Only exercises in one part of the file, such as a sheet, trade places."""
    layout = Layout({record.address: [] for record in dropped})
    layout.places |= {each.was.address: [] for entries in sections for each in entries if each.was}
    for entries in sections:
        parts = defaultdict(list)
        for each in entries:
            if each.was and not each.is_moved:
                parts[part_of(each.was.address), each.was.section].append((each, each.was.address))
        homes: dict[Entry, Address] = {}
        for members in parts.values():
            addresses = sorted((address for _, address in members), key=order.__getitem__)
            homes |= {each: address for (each, _), address in zip(members, addresses, strict=True)}
        # A newcomer follows the exercise before it, or else stands before the first.
        place = next((layout.places[homes[each]] for each in entries if each in homes), layout.tail)
        for each in entries:
            place = layout.places[homes[each]] if each in homes else place
            place.append(each)
    layout.places = {
        address: entries
        for address, entries in layout.places.items()
        if len(entries) != 1 or entries[0].is_changed or (entries[0].was and entries[0].was.address != address)
    }
    return layout
