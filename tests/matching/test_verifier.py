"""What ``enroll`` and ``verify`` refuse, whatever the matcher."""

import errno
import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigcapture import Signature, enroll, verify
from sigcapture.matching import load_matcher, load_model, save_model
from sigcapture.matching.usability import unusable_reason
from sigcapture.matching.wording import explain
from sigcapture.model.device import Input
from sigcapture.model.errors import InputError, LimitError, SaveError
from sigcapture.synthesis.signers import SyntheticSigner
from tests.system_calls import refusing

SIGNER = SyntheticSigner(1)
REFERENCES = [SIGNER.sign(number) for number in range(3)]
T = np.linspace(0, 1.5, 200)
JITTER = np.random.default_rng(0).normal(size=(2, len(T)))
MARKS = {
    "nothing": ("empty", Signature([], [], [])),
    "hover alone": ("empty", Signature(T, np.sin(9 * T), T, 0 * T)),
    "one sample": ("dot", Signature([0], [1], [1])),
    "a still pen": ("dot", Signature(T, 0 * T, 0 * T)),
    "a jittering pen": ("dot", Signature(T, *JITTER)),
    "a tiny scribble": ("dot", Signature(T, np.sin(9 * T) / 2, np.cos(7 * T) / 2, unit="mm")),
    "a row of taps": ("dot", Signature(T, T // 0.2, (T // 0.2) % 2, stroke=T // 0.2)),
    "a ruled line": ("line", Signature(T, T, 2 * T)),
    "a shaky line": ("line", Signature(T, 40 * T, 0.8 * np.sin(50 * T) + 0.1 * JITTER[0])),
    "a bowed line": ("line", Signature(T, 40 * T, 14 * (T - 0.75) ** 2 + 0.3 * np.sin(50 * T))),
    "a retraced line": ("line", Signature(T, 30 * np.sin(12 * T), 1.5 * T)),
    "a line after a rest": ("line", Signature(T, 200 * (T - 1.3).clip(0), 0.4 * np.sin(50 * T))),
}


@pytest.fixture(scope="module")
def template():
    return enroll(REFERENCES)


@pytest.mark.parametrize(("code", "mark"), MARKS.values(), ids=MARKS)
def test_a_mark_is_never_enrolled_and_never_accepted(template, code, mark):
    with pytest.raises(InputError, match="reference 2 cannot be enrolled") as refusal:
        enroll([REFERENCES[0], mark])
    verdict = verify(template, mark)
    assert verdict.decision == "reject"
    assert [reason.code for reason in verdict.reasons] == [code]
    assert explain(verdict.reasons[0]) in str(refusal.value)


@given(st.floats(0, 7), st.floats(1e-6, 1e6), st.integers(0, 200))
def test_lines_and_signatures_are_told_apart_at_any_angle_and_size(angle, size, seed):
    def turned(one):
        place = (one.x + 1j * one.y + 500) * size * np.exp(1j * angle)
        return Signature(one.t, place.real, place.imag, one.contact)

    assert unusable_reason(turned(MARKS["a shaky line"][1])).code == "line"
    assert unusable_reason(turned(SyntheticSigner(seed).sign())) is None


def test_no_time_and_too_much_time_are_refused(template):
    one = REFERENCES[0]
    for t, error in ((None, InputError), (one.t * 61 / one.duration, LimitError)):
        with pytest.raises(error, match=r"reference 1: .*(no times|60 s)"):
            enroll([Signature(t, one.x, one.y)])
        with pytest.raises(error):
            verify(template, Signature(t, one.x, one.y))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (([],), "at least one"),
        ((["a.txt"],), "not str"),
        ((REFERENCES, "best"), "there are default"),
    ],
)
def test_wrong_arguments_are_named(arguments, words):
    with pytest.raises(InputError, match=words):
        enroll(*arguments)


@pytest.mark.parametrize(
    ("enrolled", "questioned", "decision"),
    [
        (Input.PEN, Input.MOUSE, "inconclusive"),
        (Input.PEN, Input.FINGER, "inconclusive"),
        (Input.UNKNOWN, Input.MOUSE, "inconclusive"),
        (Input.MOUSE, Input.PEN, "inconclusive"),
        (Input.MOUSE, Input.MOUSE, "accept"),
        (Input.UNKNOWN, Input.PEN, "accept"),
        (Input.PEN, Input.UNKNOWN, "accept"),
    ],
)
def test_one_instrument_does_not_pass_for_another(enrolled, questioned, decision):
    template = enroll(replace(one, input=enrolled) for one in REFERENCES)
    verdict = verify(template, replace(SIGNER.sign(3), input=questioned))
    assert verdict.decision == decision
    assert (verdict.reasons[0].code == "other_input") == (decision != "accept")


def test_threads_may_share_a_template(template):
    questioned = [SIGNER.forge(number) for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda one: verify(template, one), questioned))
    assert together == [verify(template, one) for one in questioned]


def test_a_saved_model_brings_its_own_thresholds(tmp_path):
    strict = replace(load_matcher().model, accept=500.0)
    save_model(strict, tmp_path / "strict.json")
    assert load_model(tmp_path / "strict.json") == strict
    for model in (strict, tmp_path / "strict.json", str(tmp_path / "strict.json")):
        assert verify(enroll(REFERENCES, model=model), SIGNER.sign(3)).decision == "inconclusive"


def test_a_model_that_0_2_0_fitted_keeps_its_weights_and_its_thresholds():
    path = Path(__file__).parents[1] / "fixtures" / "model-version-2.json"
    stored, template = load_model(path), enroll(REFERENCES, model=path)
    model = template.matcher.model
    assert (stored.version, model.version, model.accept) == (2, 3, stored.accept)
    verdicts = [verify(template, one) for one in (SIGNER.sign(3), SIGNER.forge())]
    assert [one.decision == "accept" for one in verdicts] == [True, False]
    # As 0.2.0 scored them.
    assert [one.score for one in verdicts] == pytest.approx([10.15, -5.99], abs=0.01)


def test_a_full_disk_leaves_the_model_that_was_there(tmp_path):
    model = load_matcher().model
    save_model(model, path := tmp_path / "model.json")
    with refusing("write", code=errno.ENOSPC), pytest.raises(SaveError, match="disk is full"):
        save_model(replace(model, accept=9.0), path)
    assert load_model(path) == model


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": "other"}, "not a sigcapture model"),
        ({"accept": "high"}, "not a sigcapture model"),
        ({"accept": float("nan")}, "thresholds"),
        ({"reject": 99}, "thresholds"),
        ({"version": 99}, "fit the model again"),
        ({"matcher": "kholmatov"}, "for the kholmatov matcher"),
        ({"parameters": {}}, "weights"),
        ({"parameters": {"weights": []}}, "weights"),
        ({"parameters": {"weights": [{"references": 1, "usual": {"luck": 1}}]}}, "weights"),
    ],
)
def test_a_changed_model_is_refused(tmp_path, change, words):
    save_model(load_matcher().model, path := tmp_path / "model.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | change))
    with pytest.raises(InputError, match=words):
        enroll(REFERENCES, model=path)


@pytest.mark.parametrize("content", [None, b"", b"\xff\x00\x80", b"[" * 100_000])
def test_a_file_that_is_no_model_is_named(tmp_path, content):
    if content is not None:
        (tmp_path / "m.json").write_bytes(content)
    with pytest.raises(InputError, match=r"m\.json"):
        load_model(tmp_path / "m.json")
