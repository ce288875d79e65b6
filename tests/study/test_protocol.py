from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sigcapture.model.errors import InputError
from sigcapture.study.protocol_file import BUILT_IN, load_protocol, parse_protocol, protocol_text
from tests.collecting import forgery, genuine, protocol_of
from tests.commands import assert_refused, result_of, sigcapture

TEXT = """
name = "Mine"
consent = "We record."
[[visits]]
steps = [{ kind = "genuine", count = 3 }]
[[visits]]
gap_days = 2
steps = [{ kind = "rest", seconds = 5 }, { kind = "forgery", level = "static-trained", count = 2 }]
"""


@pytest.mark.parametrize(
    ("name", "takes", "ink"),
    [
        ("susig-visual", (20, 10), "visual"),
        ("susig-blind", (10, 10), "blind"),
        ("svc2004", (20, 20), "blind"),
        ("svc2021-office", (8, 16), "visual"),
    ],
)
def test_built_in_protocols_give_their_corpus(name, takes, ink):
    protocol = load_protocol(name)
    assert (protocol.takes_each, protocol.ink) == (takes, ink)


@pytest.mark.parametrize("name", BUILT_IN)
def test_built_in_protocols_start_with_a_warm_up_and_survive_being_written(name):
    protocol = load_protocol(name)
    assert all(visit.steps[0].kind == "warm-up" for visit in protocol.visits)
    assert parse_protocol(protocol_text(protocol)) == protocol


def test_the_five_minute_protocol_is_that_short():
    assert sum(visit.seconds for visit in load_protocol("five-minute").visits) <= 300


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("count = 3", "cuont = 3", "visit 1, step 1: unknown key 'cuont'; did you mean 'count'?"),
        ("gap_days", "gap_day", "visit 2: unknown key 'gap_day'; did you mean 'gap_days'?"),
        ('kind = "rest"', 'knid = "rest"', "visit 2, step 1: unknown key 'knid'"),
        ("name =", "Name =", "unknown key 'Name'; did you mean 'name'?"),
        ("seconds = 5", "count = 5", "visit 2, step 1: the key 'count' does not belong here"),
        ('"genuine"', '"real"', "visit 1, step 1: kind 'real' is none of"),
        ('"static-trained"', '"skilled"', "visit 2, step 2: level: input should be 'random'"),
        ("count = 3", "count = 0", "count: input should be greater than or equal to 1"),
        ('consent = "We record."', "", "'consent' is missing"),
        ('"Mine"', "Mine", "not valid TOML: Invalid value (at line 2"),
        ('"Mine"', "“Mine”", "column 8): a left double quotation mark stands there"),
        ('= "Mine"', '=\u00a0"Mine"', "a no-break space stands there"),
        ("name =", "```toml\nname =", "column 1): '```toml'"),
        ("name =", 'ink = "blind."\nname =', "should be 'visual' or 'blind', not 'blind.'"),
    ],
)
def test_a_mistake_is_named_with_its_place(right, wrong, message):
    with pytest.raises(InputError) as raised:
        parse_protocol(TEXT.replace(right, wrong))
    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("added", "message"),
    [
        ("a." * 20_000 + "a = 1", "line 2: a dotted key is past the limit"),
        ("[" + '"a" . ' * 20_000 + "a]", "a dotted key"),
        ("x = { " + "'='." * 20_000 + "a = 1 }", "a dotted key"),
        ('x = """\n"\n"""" # "\n' + "a." * 20_000 + "a = 1", "line 5: a dotted key"),
        ("seed = " + "1" * 10_000, "too many digits"),
        ("x = " + "[" * 10_000, "nested too deeply"),
        ("a" * 10_000 + " = 1", "unknown key"),
    ],
    ids=range(7),
)
def test_a_file_past_a_limit_is_refused_in_one_short_line(added, message):
    with pytest.raises(InputError, match=message) as raised:
        parse_protocol(f"\n{added}{TEXT}")
    assert len(str(raised.value)) <= 300


@given(st.text(".\"'\\#a= \n", max_size=40))
def test_dots_in_a_text_or_a_comment_are_no_key(noise):
    protocol = protocol_of([genuine(1)], consent=f"Sign{noise} here: {'.' * 40} a.b.c.d.e.f.g.h.i")
    assert parse_protocol(f"# {'.' * 40}\n{protocol_text(protocol)}") == protocol


def test_more_takes_than_anyone_can_give_are_refused():
    with pytest.raises(InputError, match="125,000 takes a person"):
        protocol_of([forgery(500, targets=50)] * 5)


def test_a_file_as_people_type_and_save_it(tmp_path):
    typed = TEXT.replace("static-trained", "Static Trained").replace('"genuine"', '"GENUINE"')
    (tmp_path / "p.toml").write_bytes(typed.replace("\n", "\r\n").encode("utf-8-sig"))
    assert load_protocol(tmp_path / "p.toml") == parse_protocol(TEXT)


def test_the_command_checks_a_file_and_starts_a_study(tmp_path):
    (tmp_path / "p.toml").write_text(TEXT.replace("count", "cont"))
    assert_refused(sigcapture("protocol", tmp_path / "p.toml"), "p.toml", "'cont'")
    printed = sigcapture("protocol", "svc2004", "--into", tmp_path / "s").stdout
    assert parse_protocol(printed) == load_protocol("svc2004")
    assert result_of("info", tmp_path / "s")["signers"] == 0


def test_the_example_in_the_manual():
    page = (Path(__file__).parents[2] / "docs" / "collecting.md").read_text(encoding="utf-8")
    assert parse_protocol(page.split("```toml")[1].split("```")[0]).takes_each == (15, 8)
