from dataclasses import replace

import numpy as np
import pytest

from sigcapture.kiosk.enrolment import Concern, Enrolment, Step
from sigcapture.model.errors import ConsentError, InputError
from sigcapture.model.signature import Signature
from tests.collecting import DAY
from tests.kiosk.rig import ADA, BEN


def begun(rig, is_top_up=False):
    enrolment = Enrolment(rig.store, ADA, is_top_up)
    enrolment.consent()
    return enrolment


def references(rig):
    return [take.id for take in rig.store.references(rig.store.who(ADA.id))]


def tick(seed):
    t = np.linspace(0, 1, 60)
    a, b, c = np.random.default_rng(seed).normal(0, 0.5, 3)
    x = 30 * t + a * np.sin(7 * t) + b * np.sin(12 * t)
    y = 12 * np.cos(5 * t) + c * np.sin(9 * t) + a * np.cos(15 * t)
    return Signature(0.6 * t, x, y, unit="mm", input="pen", synthetic=True)


def test_it_needs_consent_a_pen_five_signatures_and_the_operators_word(rig):
    before = references(rig)
    with pytest.raises(ConsentError):
        Enrolment(rig.store, ADA).add(rig.genuine())
    enrolment = begun(rig)
    with pytest.raises(InputError, match="pen"):
        enrolment.add(replace(rig.genuine(), input="mouse"))
    for _ in range(5):
        with pytest.raises(InputError, match="needs 5"):
            enrolment.confirm()
        assert enrolment.add(signature := rig.genuine()) is Step.TAKEN
        assert enrolment.is_complete or enrolment.add(signature) is Step.UNUSABLE
    assert references(rig) == before
    enrolment.confirm()
    assert len(set(references(rig)) - set(before)) == len(references(rig)) == 5


def test_the_odd_one_out_is_asked_for_again(rig):
    enrolment, odd = begun(rig), rig.wrong()
    steps = [enrolment.add(one) for one in (rig.genuine(), odd, *map(rig.genuine, [ADA] * 4))]
    assert steps[-2:] == [Step.ODD_ONE_OUT, Step.TAKEN]
    assert enrolment.is_complete
    assert odd not in enrolment.signatures


def test_a_simple_signature_needs_an_override_which_is_recorded(rig):
    enrolment = begun(rig)
    for seed in range(30):
        if not enrolment.is_complete:
            enrolment.add(tick(seed))
    assert Concern.TOO_SIMPLE in enrolment.concerns
    with pytest.raises(InputError, match="override"):
        enrolment.confirm()
    enrolment.confirm(override=True)
    assert "too_simple" in list(rig.store.vault.contents.entries())[-1].facts["overridden"]


def test_accepted_signatures_never_change_the_template_and_a_later_top_up_does(rig):
    before = references(rig)
    assert not rig.sign().top_up_due
    with pytest.raises(InputError, match="earlier day"):
        begun(rig, is_top_up=True)
    rig.clock.now += DAY
    assert rig.sign().top_up_due
    assert references(rig) == before
    rig.enrol(ADA, is_top_up=True)
    assert (references(rig)[:5], len(references(rig))) == (before, 8)
    assert not rig.sign().top_up_due
    rig.enrol(ADA, is_top_up=True)
    assert len(references(rig)) == 10


def test_somebody_elses_top_up_raises_a_concern(rig):
    rig.clock.now += DAY
    enrolment = begun(rig, is_top_up=True)
    while not enrolment.is_complete:
        enrolment.add(rig.genuine(BEN))
    assert Concern.UNLIKE_ENROLMENT in enrolment.concerns
