"""Scoring trials on every core, with only a few signers' signatures in memory at a time."""

import math
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from typing import Any, NamedTuple, Protocol

import numpy as np

from sigcapture.evaluation.trials import Block, Trials
from sigcapture.matching.verdict import REFUSED_SCORE
from sigcapture.matching.verifier import refusal
from sigcapture.matching.wording import explain
from sigcapture.model.arrays import Floats, Ints
from sigcapture.model.errors import InputError
from sigcapture.model.progress import Progress, no_progress
from sigcapture.study.reader import Study

# Neighbouring signers meet nearly the same random forgeries, so a short memory is enough.
_KEPT_A_THREAD = 128
_MOST_THREADS = 8
# Bounds a job's memory, and the wait after cancelling.
_COLUMNS_A_JOB = 100


class Scorer(Protocol):
    """A matcher, or anything like one that gives several numbers a trial on a further axis."""

    def prepare(self, signature: Any, /) -> Any: ...

    def scores(
        self, enrolments: Sequence[Sequence[Any]], questioned: Sequence[Any], /
    ) -> Floats: ...


class Scored(NamedTuple):
    scores: list[Floats]
    """For each scorer, a row a trial. NaN where the references could not be enrolled."""
    refused: dict[int, str]
    """Why no matcher could be given a take, by its row. As in ``verify``, it is rejected."""


def score_trials(
    study: Study,
    trials: Trials,
    scorers: Sequence[Scorer],
    progress: Progress = no_progress,
    threads: int | None = None,
) -> Scored:
    """Threads share the work, since the matchers' kernels run without the interpreter's lock."""
    threads = threads or min(os.cpu_count() or 1, _MOST_THREADS)
    refused: dict[int, str] = {}

    @lru_cache(_KEPT_A_THREAD * threads)
    def prepared(row: int) -> list[Any]:
        signature = study.load([trials.takes[row]])[0].signature
        try:
            if (reason := refusal(signature)) is None:
                return [scorer.prepare(signature) for scorer in scorers]
            refused[row] = explain(reason)
        except InputError as error:
            refused[row] = str(error)
        return []

    def score(block: Block, start: int) -> list[Floats]:
        questioned = block.questioned[start : start + _COLUMNS_A_JOB].tolist()
        ready = {row: prepared(row) for row in [*np.unique(block.enrolments).tolist(), *questioned]}
        return [
            _table(scorer, block.enrolments, questioned, {r: v[n] for r, v in ready.items() if v})
            for n, scorer in enumerate(scorers)
        ]

    parts: list[list[list[Floats]]] = [[] for _ in scorers]
    pool, done = ThreadPoolExecutor(threads, "evaluation"), 0
    try:
        jobs = [
            [pool.submit(score, block, at) for at in range(0, len(block.truth), _COLUMNS_A_JOB)]
            for block in trials.blocks
        ]
        for pieces in jobs:
            for piece in pieces:
                progress(done, len(trials))
                done += math.prod(piece.result()[0].shape[:2])
            for number, part in enumerate(parts):
                part.append([piece.result()[number] for piece in pieces])
    finally:
        pool.shutdown(cancel_futures=True)
    progress(done, len(trials))
    return Scored([_in_trial_order(part) for part in parts], refused)


def _table(
    scorer: Scorer, enrolments: Ints, questioned: list[int], ready: dict[int, Any]
) -> Floats:
    sets = [n for n, rows in enumerate(enrolments.tolist()) if ready.keys() >= set(rows)]
    columns = [n for n, row in enumerate(questioned) if row in ready]
    found = np.empty((0, 0))
    if sets and columns:
        references = [[ready[row] for row in enrolments[n]] for n in sets]
        found = scorer.scores(references, [ready[questioned[n]] for n in columns])
    table = np.full((len(enrolments), len(questioned), *found.shape[2:]), np.nan)
    table[sets] = REFUSED_SCORE
    if found.size:
        table[np.ix_(sets, columns)] = found
    return table


def _in_trial_order(blocks: list[list[Floats]]) -> Floats:
    # A table in which nothing could be compared does not know of a further axis.
    further = max(table.shape[2:] for tables in blocks for table in tables)
    rows = []
    for tables in blocks:
        whole = [np.broadcast_to(t.T, (*further, *t.shape[1::-1])).T for t in tables]
        rows.append(np.concatenate(whole, axis=1).reshape(-1, *further))
    return np.concatenate(rows)
