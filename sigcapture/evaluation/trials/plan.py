"""Which signatures are compared with which references, and what each trial truly is."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from sigcapture.model.arrays import Bools, Ints, Rows
from sigcapture.model.take import Kind, Level


class Truth(IntEnum):
    GENUINE = 0
    SKILLED = 1
    RANDOM = 2


class Block(NamedTuple):
    """Every set of references meets every questioned take. Numbers are rows of ``Trials.takes``."""

    owner: str
    enrolments: Ints
    """A row for each set of references."""
    questioned: Ints
    truth: Ints
    """For each questioned take."""

    def only(self, kept: Bools) -> "Block":
        return self._replace(questioned=self.questioned[kept], truth=self.truth[kept])


class Shortfall(NamedTuple):
    """A signer who could not give all that a protocol asks for."""

    signer: str
    cause: str
    left_out: bool


@dataclass(frozen=True, eq=False)
class Trials:
    """The arrays have one value a trial: block by block, and set by set within a block."""

    protocol: str
    takes: Rows
    blocks: Sequence[Block]
    shortfalls: Sequence[Shortfall] = ()
    listed_order: Ints | None = None
    """For a comparison list, the trial of each of its lines."""
    unused_columns: Sequence[str] = ()
    """Of that list."""

    def __len__(self) -> int:
        return len(self.questioned)

    def only(self, *truths: Truth) -> "Trials":
        """In the same order. A block that is left with none is dropped."""
        blocks = (block.only(np.isin(block.truth, truths)) for block in self.blocks)
        return replace(self, blocks=[block for block in blocks if len(block.truth)])

    @cached_property
    def signers(self) -> list[str]:
        return list(dict.fromkeys(block.owner for block in self.blocks))

    @cached_property
    def enrolments(self) -> list[Ints]:
        return [references for block in self.blocks for references in block.enrolments]

    @cached_property
    def enrolment(self) -> Ints:
        """A place in ``enrolments``."""
        widths = [len(block.questioned) for block in self.blocks for _ in block.enrolments]
        return np.repeat(np.arange(len(widths)), widths)

    @cached_property
    def signer(self) -> Ints:
        """Who is claimed, as a place in ``signers``."""
        places = {signer: place for place, signer in enumerate(self.signers)}
        owners = [places[block.owner] for block in self.blocks for _ in block.enrolments]
        return np.array(owners)[self.enrolment]

    @cached_property
    def questioned(self) -> Ints:
        return np.concatenate([np.tile(b.questioned, len(b.enrolments)) for b in self.blocks])

    @cached_property
    def truth(self) -> Ints:
        return np.concatenate([np.tile(b.truth, len(b.enrolments)) for b in self.blocks])

    def claims(self) -> Ints:
        """The same number for trials that put one signature to one signer's several enrolments."""
        return self.signer * len(self.takes) + self.questioned

    def signatures_in(self, kept: Bools) -> int:
        """How many different claims these trials make. Repeating one adds no evidence."""
        return len(np.unique(self.claims()[kept]))


def truth_of(owner: str, takes: Rows) -> Ints:
    """What each take is when it claims to be ``owner``'s."""
    is_theirs = takes["owner"] == owner.encode()
    is_imitation = is_theirs & (takes["level"] != Level.RANDOM.encode())
    is_genuine = is_theirs & (takes["kind"] == Kind.GENUINE.encode())
    return np.select([is_genuine, is_imitation], [Truth.GENUINE, Truth.SKILLED], Truth.RANDOM)
