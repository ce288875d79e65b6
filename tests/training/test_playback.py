import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigcapture import Signature
from sigcapture.training.playback import Playback

# Two strokes, with a pause of a second in which nothing was sampled.
TIMES = [0, 0.01, 0.02, 1.02, 1.03, 1.04]
SIGNATURE = Signature(TIMES, range(6), [0, 1] * 3, stroke=[0, 0, 0, 1, 1, 1])


class Clock:
    now = 100.0

    def __call__(self):
        return self.now


@given(st.lists(st.tuples(st.floats(0.1, 2), st.floats(0, 0.3)), max_size=6))
def test_the_position_follows_the_clock_through_changes_of_speed(spells):
    playback = Playback(SIGNATURE, clock := Clock())
    playback.play()
    for speed, seconds in spells:
        playback.set_speed(speed)
        clock.now += seconds
    expected = min(sum(speed * seconds for speed, seconds in spells), 1.04)
    assert playback.position == pytest.approx(expected, abs=1e-9)


def test_the_pen_is_in_the_air_for_the_whole_of_a_pause():
    playback = Playback(SIGNATURE)
    assert playback.pen_at(0.015) == pytest.approx((1.5, 0.5, True, 2))
    assert playback.pen_at(0.52) == pytest.approx((2.5, 0.5, False, 3))


def test_it_stops_at_the_end_unless_it_loops():
    playback = Playback(SIGNATURE, clock := Clock())
    playback.play()
    clock.now += 2
    assert (playback.playing, playback.position) == (False, playback.length)
    playback.set_looping(True)
    playback.play()
    clock.now += 2
    assert playback.playing
    assert playback.position < 0.5


def test_stepping_goes_from_one_strokes_end_to_the_next():
    playback, stops = Playback(SIGNATURE), []
    for forwards in (False, False, True, True):
        playback.step(forwards)
        stops.append(playback.position)
    assert stops == pytest.approx([0.02, 0, 0.02, 1.04])


@given(st.floats(0.1, 2), st.floats(0, 12))
def test_the_player_is_at_the_right_sample_at_any_time_and_speed(speed, seconds):
    playback = Playback(SIGNATURE, clock := Clock())
    playback.set_speed(speed)
    clock.now = 0.0
    playback.play()
    clock.now = seconds
    assert playback.pen_at(playback.position).samples == sum(t <= speed * seconds for t in TIMES)


def test_it_runs_on_for_a_longer_signature_beside_it():
    playback = Playback(SIGNATURE, clock := Clock(), at_least=3)
    playback.play()
    clock.now += 2
    assert (playback.playing, playback.pen_at(playback.position).samples) == (True, 6)
