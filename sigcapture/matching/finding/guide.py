"""Choosing among the readings of a recording, by which of them is most like the references."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple, TypeAlias

from sigcapture.matching.dtw import Series
from sigcapture.matching.finding.dots import Spots
from sigcapture.matching.finding.found import Facing, Found
from sigcapture.matching.finding.lifts import Lifts
from sigcapture.matching.finding.search import Reading, Search
from sigcapture.matching.finding.sketch import misfit
from sigcapture.matching.verdict import Reason
from sigcapture.model.signature import Signature

Misfit: TypeAlias = Callable[[Series, Series], float]
"""``sketch.misfit``, from a cache where many trials share signatures."""

# Another reading must bring the misfit down to this share, and below that of another signature.
_CLEARLY_BETTER, _ANOTHER_SIGNATURE = 0.85, 0.7
# An ending that seems to be shorter still is not forgiven in part.
_FORGIVEN_STEPS, _TRIED_STEPS = 5, 8
_MOST_EXAMPLES = 5


class Pairing(NamedTuple):
    """What a matcher is to compare."""

    questioned: Found
    references: tuple[Found, ...]
    lacks_ending: bool = False
    """The questioned signature stops early, and the references have been cut to match."""

    @property
    def reasons(self) -> tuple[Reason, ...]:
        """What was set aside or mended. Of the references, only what shows in their ink."""
        reasons = [*self.questioned.reasons, *[Reason("lacks_ending")] * self.lacks_ending]
        for code, flags in (
            ("reference_turned", [one.facing is not Facing.UPRIGHT for one in self.references]),
            ("reference_strays", [one.has_stray_ink for one in self.references]),
        ):
            if numbers := [str(number) for number, flag in enumerate(flags, 1) if flag]:
                reasons.append(Reason(code, {"numbers": ", ".join(numbers)}))
        return tuple(reasons)


class _Example(NamedTuple):
    search: Search
    reading: Reading

    def sketch(self, shortened: int = 0) -> Series:
        reading = self.reading._replace(shortened=shortened) if shortened else self.reading
        return self.search.sketch(reading)


class Guide:
    """A signer's references, each found with the help of the others."""

    def __init__(self, references: Sequence[Search], gap: Misfit = misfit) -> None:
        self._gap = gap
        whole = self._facing_one_way([_Example(one, one.without_dots) for one in references])
        self._all = self._each_by_the_others(whole, whole)
        if self._all != whole:
            # The others' stray strokes may have hidden one's own.
            self._all = self._each_by_the_others(whole, self._all)
        self._examples = _spread(self._all, _MOST_EXAMPLES)
        self.references = self._references()

    def pair(self, questioned: Search) -> Pairing:
        examples, reading = self._examples, self._with_dots(questioned, questioned.without_dots)
        turned = self._best_facing(_Example(questioned, reading), examples)
        reading = self._with_dots(questioned, turned) if turned != reading else reading
        sketch = questioned.sketch(reading)
        nearest = sorted(examples, key=lambda one: self._gap(sketch, one.sketch()))[:2]
        cut = self._best_ends(_Example(questioned, reading), nearest)
        reading = self._with_dots(questioned, cut) if cut != reading else reading
        trimmed = questioned.trimmed(reading)
        found = trimmed.found(self._lifts() if trimmed.needs_lifts else [])
        shortened = self._ending_left_off(questioned.sketch(reading), nearest[0])
        if self.references[0].has_untimed_lifts and not trimmed.is_untimed:
            return Pairing(found, self._references(shortened, [trimmed.lifts]), shortened > 0)
        references = self._references(shortened) if shortened else self.references
        return Pairing(found, references, shortened > 0)

    def _references(self, shortened: int = 0, spare: Sequence[Lifts] = ()) -> tuple[Found, ...]:
        """``spare`` stands in where no other reference tells how long the lifts last."""
        found = []
        for search, reading in self._all:
            trimmed = search.trimmed(reading._replace(shortened=shortened))
            found.append(trimmed.found(self._lifts(search) or spare if trimmed.needs_lifts else []))
        return tuple(found)

    def _lifts(self, but: Search | None = None) -> list[Lifts]:
        others = (search.trimmed(its) for search, its in self._examples if search is not but)
        return [one.lifts for one in others if not one.is_untimed]

    @cached_property
    def _spots(self) -> list[Spots]:
        return [search.spots(reading) for search, reading in self._examples]

    def _with_dots(self, search: Search, reading: Reading) -> Reading:
        return search.with_dots(reading, self._spots) if search.dots else reading

    def _each_by_the_others(self, whole: list[_Example], known: list[_Example]) -> list[_Example]:
        few, found = _spread(known, _MOST_EXAMPLES + 1), []
        for search, reading in whole:
            others = [one for one in few if one.search is not search]
            plain = [_Example(other, its._replace(dots=())) for other, its in others]
            reading = self._best_ends(_Example(search, reading), plain)
            if search.dots:
                spots = [other.spots(its._replace(dots=other.dots)) for other, its in others]
                reading = search.with_dots(reading, spots)
            found.append(_Example(search, reading))
        return found

    def _facing_one_way(self, references: list[_Example]) -> list[_Example]:
        """The way that most of them face."""
        facings = [self._best_facing(one, references[:1]).facing for one in references]
        ((usual, _),) = Counter(facings).most_common(1)
        return [
            _Example(search, reading._replace(facing=facing.then(usual)))
            for (search, reading), facing in zip(references, facings, strict=True)
        ]

    def _best_facing(self, one: _Example, examples: list[_Example]) -> Reading:
        search, reading = one
        sketch = one.sketch()
        if any(self._gap(sketch, other.sketch()) < _ANOTHER_SIGNATURE for other in examples):
            return reading
        turned = [reading._replace(facing=way) for way in (Facing.MIRRORED, Facing.UPSIDE_DOWN)]
        best, least = self._best(search, turned, examples)
        return best if least < self._best(search, [reading], examples)[1] / 2 else reading

    def _best_ends(self, one: _Example, examples: list[_Example]) -> Reading:
        """Without a false start or a stray stroke, before the signature or after it."""
        search, reading = one
        if not examples:
            return reading
        best, least = self._best(search, [reading], examples)
        for cuts_of in (search.later_starts, search.earlier_ends):
            if cuts := cuts_of(best):
                cut, its_misfit = self._best(search, cuts, examples)
                if its_misfit < _CLEARLY_BETTER * least:
                    best, least = cut, its_misfit
        return best if least < _ANOTHER_SIGNATURE else reading

    def _best(
        self, search: Search, readings: list[Reading], examples: list[_Example]
    ) -> tuple[Reading, float]:
        """By the nearest example, since a signer may have more than one signature."""
        misfits = {
            reading: min(self._gap(search.sketch(reading), one.sketch()) for one in examples)
            for reading in readings
        }
        return min(misfits.items(), key=lambda item: item[1])

    def _ending_left_off(self, sketch: Series, nearest: _Example) -> int:
        """By how many steps to shorten the references. A final dot is never forgiven."""
        if nearest.search.ends_in_dot(nearest.reading):
            return 0
        misfits = [self._gap(sketch, nearest.sketch(steps)) for steps in range(_TRIED_STEPS + 1)]
        best = misfits.index(min(misfits))
        is_better = misfits[best] < min(_CLEARLY_BETTER * misfits[0], _ANOTHER_SIGNATURE)
        return best if is_better and best <= _FORGIVEN_STEPS else 0


def find_signature(recording: Signature, references: Iterable[Signature] = ()) -> Pairing:
    """The signature within a recording that has times and ink, as any references suggest."""
    search, searches = Search(recording), list(map(Search, references))
    return Guide(searches).pair(search) if searches else Pairing(search.alone, ())


def find_references(references: Iterable[Signature]) -> tuple[Found, ...]:
    return Guide(list(map(Search, references))).references


def _spread(examples: list[_Example], most: int) -> list[_Example]:
    return examples[:: -(-len(examples) // most)]
