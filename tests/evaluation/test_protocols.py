from dataclasses import replace

import numpy as np
import pytest

from sigcapture.evaluation.trials.comparison_lists import read_comparisons
from sigcapture.evaluation.trials.plan import Truth
from sigcapture.evaluation.trials.protocols import make_trials
from sigcapture.model.device import Device
from sigcapture.model.errors import InputError
from sigcapture.model.signer import Alias
from sigcapture.model.take import Kind, Level
from sigcapture.study import curation


def numbers(trials, block=0):
    """The sets of references, then the genuine, the skilled and the random."""
    number, (_, enrolments, questioned, truth) = trials.takes["number"], trials.blocks[block]
    return [number[enrolments].tolist(), *(number[questioned[truth == t]].tolist() for t in Truth)]


def test_svc2004_has_the_fixed_draws(four):
    draws, genuine, skilled, random = numbers(make_trials(four))
    assert draws == [[(k + n) % 10 + 1 for n in range(5)] for k in range(10)]
    assert (genuine, skilled, random) == ([*range(11, 21)], [*range(21, 41)], [11] * 3)
    assert numbers(make_trials(four, references=1))[0] == [[k] for k in range(1, 11)]
    assert not make_trials(four).shortfalls
    assert len(make_trials(four, impostors=1)) == 4 * 10 * 31


FIVE, REST = [[1, 2, 3, 4, 5]], [6, 7, 8, 9]


@pytest.mark.parametrize(
    ("protocol", "expected"),
    [
        ("susig-single-session", [FIVE, [6], [10, 11], [12, 6]]),
        ("susig-across-session", [FIVE, [7, 8, 9], [10, 11], [12, 7]]),
        ("susig-mixed", [[[1, 7, 2, 8, 3]], [4, 5, 6, 9], [10, 11], [12, 4]]),
        ("susig-skilled", [FIVE, REST, [10], []]),
        ("susig-highly-skilled", [FIVE, REST, [11], []]),
        ("susig-random", [FIVE, REST, [], [6]]),
        ("susig-multi-tablet", [[[1, 3, 4, 5, 6]], [2, 9], [11], [2]]),
        ("1-vs-1", [[[1], [2], [3], [4]], [7, 8, 9], [10, 11], [12, 7]]),
        ("4-vs-1", [[[1, 2, 3, 4]], [7, 8, 9], [10, 11], [12, 7]]),
    ],
)
def test_each_protocol_takes_what_it_says(writer, add_signer, protocol, expected):
    other = {"device": Device("Other")}
    traced = {**other, "level": Level.DYNAMIC_BLUEPRINT}
    for seed in (1, 2):
        add_signer(seed, changes={2: other, 9: other, 11: traced, 12: {"level": Level.RANDOM}})
    assert numbers(make_trials(writer, protocol)) == expected


def test_signers_with_too_few_are_reported(writer, add_signer):
    for seed, visits in enumerate([(3, 3), (10, 0)], 1):
        add_signer(seed, visits)
    with pytest.raises(InputError, match="no signer has enough for svc2004; Lab 1 has 3 of the 5"):
        make_trials(writer)
    add_signer(3)
    trials = make_trials(writer)
    told = [(writer.label(one.signer), one.left_out) for one in trials.shortfalls]
    assert told == [("Lab 1", True), ("Lab 2", True), ("Lab 3", False)]
    assert "later visit" in trials.shortfalls[1].cause
    assert len(trials.signers) == 1


def test_discarded_and_practice_takes_stay_out(writer, add_signer):
    takes = add_signer(1, changes={12: {"kind": Kind.PRACTICE}})
    warming_up = replace(add_signer(2)[0], owner=takes[0].owner, author=None)
    writer.append(warming_up.owner, [replace(warming_up, kind=Kind.PRACTICE)])
    for take in (takes[0], takes[9]):
        curation.discard(writer, take.owner, take.id, "slipped")
    assert numbers(make_trials(writer))[::2] == [[[2, 3, 4, 5, 6]], [11]]
    assert numbers(make_trials(writer, practice=True))[2] == [11, 12]


def test_without_visits_the_first_ten_are_the_first(writer, add_signer):
    add_signer(1, (12,), 0, changes={n: {"visit": 0} for n in range(1, 13)})
    assert numbers(make_trials(writer))[1] == [11, 12]


def test_random_forgeries_stay_within_a_corpus(writer, add_signer):
    for seed, corpus in enumerate("AAB", 1):
        add_signer(seed, alias=Alias(corpus, str(seed)))
    trials = make_trials(writer)
    assert [len(numbers(trials, block)[3]) for block in range(3)] == [1, 1, 0]
    assert len(make_trials(writer, corpus="A").signers) == 2
    with pytest.raises(InputError, match="it has: A, B"):
        make_trials(writer, corpus="C")


def test_a_list_keeps_its_order_and_its_labels(writer, add_signer, tmp_path):
    add_signer(1)
    by_id = add_signer(2)[0].id
    lines = [
        "u2_1.txt u2_2.txt u2_3.txt u2_4.txt u2_7.txt 0",
        r"stylus\U1_1.TXT a/u1_10.txt 1",
        "",
        f"u1_1.txt\t{by_id}",
        "u1_1.txt u1_7.txt 1",
        "u1_1.txt u1_10.txt 1",
    ]
    (path := tmp_path / "list.txt").write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    trials = read_comparisons(writer, path)
    order = trials.listed_order
    assert trials.takes["number"][trials.questioned[order]].tolist() == [7, 10, 1, 7, 10]
    assert trials.truth[order].tolist() == [0, 1, 2, 1, 1]
    assert [len(trials.enrolments[n]) for n in trials.enrolment[order]] == [4, 1, 1, 1, 1]
    assert len(trials) == len(np.unique(order)) == 4


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("u1_1.txt", "line 1: expected"),
        ("u1_1.txt|u1_2.txt|0", "line 1: .*spaces, tabs or commas"),
        pytest.param("u1_1.txt  " * 1002, "line 1: too long", id="two lines' worth"),
        ("u1_1.txt u1_2.txt\nu1_1.txt gone.txt", "line 2: .*'gone.txt'"),
        ("u1_1.txt u1_2.txt 0\nu1_1.txt u1_2.txt 1", "line 2: .*another label"),
    ],
)
def test_a_faulty_list_is_refused_by_line(writer, add_signer, tmp_path, text, cause):
    add_signer(1)
    (path := tmp_path / "list.txt").write_text(text)
    with pytest.raises(InputError, match=f"list.txt: .*{cause}"):
        read_comparisons(writer, path)
