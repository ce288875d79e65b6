"""Kinds and lifts in words that sigcapture does not know stop a table; harmless columns do not."""

import json

import pytest

from tests.formats.test_tables import STROKES, X, each_ten, found_in, pad, saved, table, workbook

SIX = {"times": 6, "user": each_ten(*"aaabbb"), "trial": each_ten(*"123123")}


def kinds(found):
    return "".join(each.label.kind[0] for each in found)


@pytest.mark.parametrize("suffix", ["csv", "json", "xlsx"])
@pytest.mark.parametrize(
    ("title", "own", "other"),
    [
        ("rodzaj", "własny", "podrobiony"),
        ("类型", "真", "假"),
        ("clase", 1, -1),
        ("y_true", 1, 0),
        ("status", "bona fide", "attack"),
        ("written_by", "", "P9"),
    ],
)
def test_a_column_that_may_hold_kinds_stops_the_table(suffix, title, own, other):
    more = SIX | {title: each_ten(own, own, other) * 2}
    (fault,) = table(suffix, **more)
    assert f"'{other}' in the column '{title}'" in str(fault)
    assert kinds(table(suffix, {"columns": f"unused={title}"}, **more)) == "g" * 6


@pytest.mark.parametrize(
    ("title", "cells"),
    [
        ("device", each_ten("iPad", "Wacom", "iPad") * 2),
        ("comment", each_ten("", "", "slipped") * 2),
        ("when", each_ten("2024-01-01", "2024-01-01", "2024-01-08") * 2),
        ("quality", each_ten(0.5, 0.5, 0.7) * 2),
        ("source", each_ten("a.txt", "b.txt", "c.txt") * 2),
        ("uuid", each_ten(*"uvwxyz")),
        ("sex", each_ten(*"fffmmm")),
        ("speed", [0, 0, 3, 4, 5, 6, 7, 8, 9, 0] * 6),
        ("second", [17] * 3 + [18] * 7 + [19] * 50),
        ("jitter", [9, 8, 8, 9, 8, 7, 8, 8, 8, 8] * 6),
        ("battery", [99] * 25 + [98] * 35),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_harmless_column_is_only_named(title, cells):
    found = table(**SIX, **{title: cells})
    assert kinds(found) == "g" * 6
    assert f"columns that were not used: {title}" in found[0].notices


@pytest.mark.parametrize(
    "words", [("genuina", "falsa"), ("Gerçek", "Sahte"), ("echt", "gefälscht")]
)
def test_kinds_in_other_languages(words):
    assert kinds(table(**SIX, tipo=each_ten(words[0], *words) * 2)) == "ggfggf"


@pytest.mark.parametrize("nobody", ["ninguno", 999])
def test_an_unknown_word_for_no_forger_makes_no_forgeries(nobody):
    (fault,) = table(**SIX, forger=each_ten(nobody, nobody, "c") * 2)
    assert f"line 2: '{nobody}' in the column 'forger' may mean nobody" in str(fault)
    assert kinds(table(**SIX, forger=each_ten(*"cdecde"))) == "f" * 6


@pytest.mark.parametrize(
    ("names", "expected"), [("g_1 g_2 f_1", "ggf"), ("F1 F2 F3", "ggg"), ("E F G", "ggg")]
)
def test_g_and_f_in_names_are_kinds_only_together(names, expected):
    assert kinds(table(times=3, signature=each_ten(*names.split()))) == expected
    sheets = {name: [["take", "x", "y"], [1, 1, 2], [1, 3, 4]] for name in names.split()}
    assert kinds(found_in(workbook(**sheets), "xlsx")) == expected


@pytest.mark.parametrize(
    ("above", "kind"), [("# Kind: forgery", "f"), ("Type,Forged,", "f"), ("A forgery study", "g")]
)
def test_a_kind_above_the_header(above, kind):
    assert kinds(found_in(f"{above}\nuser,x,y\na,1,2\na,3,4\n".encode(), "csv")) == kind


def test_two_signers_under_an_unknown_heading_are_not_joined():
    found = table(times=4, t=None, name=each_ten(*"aabb"), id=each_ten(1, 2, 1, 2))
    assert all("signer=name" in str(each) for each in found)


@pytest.mark.parametrize(
    "cells",
    ["DMMMMUDMMU", "MLLLLLMLLL", "0123450123"],
)
def test_strokes_in_unknown_codes_are_refused_with_a_way_to_read_them(cells):
    (fault,) = table(t=None, code=list(cells))
    assert f"line 8: '{cells[0]}' in the column 'code'" in str(fault)
    (found,) = table(options={"columns": "new_stroke=code"}, t=None, code=list(cells))
    assert found.signature.stroke.tolist() == STROKES
    assert table(code=list(cells))[0].signature.stroke.tolist() == STROKES


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"estado": ["abajo"] * 4 + ["arriba"] * 2 + ["abajo"] * 4}, "a mark of the lifts"),
        ({"pen_state": [1] * 4 + [2] * 2 + [1] * 4}, "line 6: the column for contact"),
        ({"nacisk": [5, 6, 7, 8, 0, 0, 9, 4, 3, 2]}, "looks like a pressure"),
        ({"pointerType": ["pen", "touch"] * 5}, "line 3: 'touch' draws here"),
    ],
)
def test_the_air_and_a_palm_are_not_taken_for_ink(more, cause):
    assert cause in str(table(**more)[0])


@pytest.mark.parametrize(("mark", "count"), [("0,0", 10), ("9999,9999", 10), ("105,105", 11)])
def test_a_position_that_stands_for_a_lift(mark, count):
    far = [100 + x for x in X]
    lines = saved({"x": far, "y": far}, "csv").decode().splitlines()
    (found,) = found_in("\n".join([*lines[:7], mark, *lines[7:]]).encode(), "csv")
    assert (len(found.signature), found.signature.stroke_count) == (count, 12 - count)


def test_pressure_as_a_spreadsheet_shows_percentages():
    (found,) = table(pressure=["20%", "80 %"] * 5)
    assert found.signature.pressure[:2] == pytest.approx([0.2, 0.8])


def test_more_forms_of_strokes_in_json():
    points = [{"x": x, "y": x} for x in X]
    pairs = [[x, x] for x in X]
    for document in ([*points[:6], None, *points[6:]], {"lines": [pairs[:6], pairs[6:]]}):
        (found,) = found_in(json.dumps(document).encode(), "json")
        assert found.signature.stroke.tolist() == STROKES
    (found,) = found_in(json.dumps(dict(enumerate(points))).encode(), "json")
    assert found.signature.x.tolist() == X
    erased = [*pad(), pad()[0] | {"compositeOperation": "destination-out"}]
    assert "stroke 4 is an eraser's" in str(found_in(json.dumps(erased).encode(), "json")[0])
