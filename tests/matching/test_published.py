"""The matchers from the literature."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from sigcapture import Signature, enroll, verify
from sigcapture.kinematics.trace import trace
from sigcapture.matching import MATCHERS, load_matcher
from sigcapture.matching.published.segments import segment_costs, segmented
from sigcapture.matching.wording import explain
from sigcapture.model.errors import InputError
from sigcapture.synthesis.signers import SyntheticSigner

NAMES = [name for name in MATCHERS if name.startswith(("baseline", "kholmatov", "multi", "prot"))]
SIGNER = SyntheticSigner(3)
REFERENCES = [SIGNER.sign(number) for number in range(6)]
each = pytest.mark.parametrize("name", NAMES)


def rebuilt(signature, x, y, pressure=True):
    kept = signature.pressure if pressure else None
    return Signature(signature.t, x, y, signature.contact, kept, stroke=signature.stroke)


@each
@pytest.mark.parametrize("count", [1, 2, 5, 6])
def test_the_signer_beats_a_forger_and_a_stranger_is_not_accepted(name, count):
    template = enroll(REFERENCES[:count], name)
    genuine, forged, strange = (
        verify(template, one)
        for one in (SIGNER.sign(9), SIGNER.forge(1), SyntheticSigner(4).sign())
    )
    assert genuine.score > max(forged.score, strange.score)
    assert genuine.decision != "reject"
    assert strange.decision != "accept"
    assert all(map(explain, genuine.reasons))


@each
def test_place_and_unit_do_not_matter(name):
    template, one = enroll(REFERENCES[:5], name), SIGNER.sign(9)
    moved = rebuilt(one, 40 * one.x + 900, 40 * one.y - 70)
    assert verify(template, moved).score == pytest.approx(verify(template, one).score, abs=0.02)


@each
def test_copies_missing_pressure_and_odd_recordings_give_finite_scores(name):
    one = REFERENCES[0]
    template = enroll([one] * 5, name)
    assert verify(template, one).decision == "accept"
    t = np.arange(14) / 100
    brief = Signature(t, np.cos(40 * t), np.sin(40 * t))
    taps = Signature(t * 10, np.cos(40 * t), np.sin(40 * t), stroke=np.arange(14) // 2)
    for odd in (rebuilt(one, one.x, one.y, pressure=False), brief, taps):
        assert np.isfinite(verify(template, odd).score)
        assert np.isfinite(verify(enroll([odd, one], name), one).score)


@each
@pytest.mark.parametrize("fault", [{}, {"scales": "many"}, {"scales": [[1, None]] * 4}])
def test_a_damaged_model_is_refused(name, fault):
    with pytest.raises(InputError, match="damaged"):
        load_matcher(name, replace(load_matcher(name).model, parameters=fault))


def test_verifying_imports_no_scikit_learn():
    code = f"""
import sys, sigcapture
from sigcapture.synthesis.signers import SyntheticSigner
one = SyntheticSigner(1).sign()
for name in {NAMES}:
    sigcapture.verify(sigcapture.enroll([one, one], name), one)
assert "sklearn" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)


def test_kholmatovs_ratios_are_those_of_the_paper():
    matcher, places = load_matcher("kholmatov"), [np.zeros(1) + at for at in (0, 1, 5)]

    def apart(a, b):
        return abs(a - b)[0]

    features = matcher.features(matcher.profile(places, apart), np.array([7]), apart)
    # Among the references: nearest 1, 1, 4; farthest 5, 4, 5; and the template is at 1.
    assert features == pytest.approx([2 / 2, 7 / (14 / 3), 6 / 2.5])


def test_a_protected_template_is_the_same_for_another_shape_at_the_same_speed():
    t = np.arange(200) / 100
    speed = 2 + np.sin(9 * t) + np.sin(5 * t) / 2
    shapes = [
        Signature(t, np.cumsum(speed * np.cos(turn)), np.cumsum(speed * np.sin(turn)))
        for turn in (3 * t, 2 - 1.5 * np.sin(3 * t))
    ]
    first, second = (
        enroll(shape, "protected").enrolled.combined[1].references[0] for shape in shapes
    )
    assert first.with_pressure is None
    assert first.plain.channels == pytest.approx(second.plain.channels, abs=0.05)
    assert verify(enroll(shapes[0], "baseline-dtw"), shapes[1]).decision == "reject"


def test_segments_end_at_lifts_and_slow_points_and_a_change_shows_in_its_own():
    t = np.arange(151) / 100
    speed = np.abs(np.sin(2 * np.pi * t))

    def written(bend):
        turn = 2 * t + bend * (t > 1)
        x, y = np.cumsum(speed * np.cos(turn)), np.cumsum(speed * np.sin(turn))
        return segmented(trace(Signature(t, x, y, stroke=t > 0.255)))

    assert written(0).cuts == pytest.approx([0, 26, 50, 100, 150], abs=1)
    shape = segment_costs(written(0), written(0.8))[0]
    assert shape[-1] > 5 * shape[:-1].max()


def test_two_experts_outvote_one_and_a_split_vote_is_inconclusive():
    model = load_matcher("multi-expert").model
    parameters = {**model.parameters, "experts": [[-1, 0]] * 3}
    matcher = load_matcher(
        "multi-expert", replace(model, accept=1, reject=-1, parameters=parameters)
    )
    votes = matcher.likeness(-np.array([[2, 2, -9], [-2, -2, 9], [9, 0, -2]]))
    assert list(map(matcher.model.decide, votes)) == ["accept", "reject", "inconclusive"]
