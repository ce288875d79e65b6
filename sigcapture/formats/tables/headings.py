"""What people call their columns."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from sigcapture.formats.tables.cells import is_number
from sigcapture.model.errors import InputError

ITEM = "place in the file"
"""Heads the column that a reader adds, where the file's own structure tells signatures apart."""

_AXIS = (
    "{0} pos{0} {0}pos {0}position position{0} {0}coord {0}coordinate coord{0} coordinate{0} "
    "pen{0} {0}axis offset{0} client{0} page{0} screen{0} mouse{0} touch{0} canvas{0}"
)
_IDS = ("", "id", "index", "number", "no", "nr", "num", "idx", "code")


def _numbered(things: str) -> str:
    return " ".join(thing + ending for thing in things.split() for ending in _IDS)


# The best name first, for a table that has several.
_MEASURES = {
    "x": _AXIS.format("x"),
    "y": _AXIS.format("y"),
    "t": (
        "t time timestamp tstamp ts timestamps times elapsed elapsedtime eventtime datetime "
        "utctimestamp unixtime seconds milliseconds millis ms timeoffset tiempo zaman zeit temps"
    ),
    "dt": "dt deltat deltatime timedelta",
    "pressure": (
        "pressure p pres press force penpressure tippressure f pressures normalpressure presión "
        "presion basınç druck pression"
    ),
    "contact": (
        "contact pendown isdown down penstate penstatus touch touching onsurface tip tipswitch "
        "ispendown istouching incontact isdrawing"
    ),
    "ends": "endpts strokeend endofstroke eos",
    "starts": "newstroke strokestart",
    "button": "button buttonstatus buttonstate btn",
    "buttons": "buttons",
    "air": "penup inair hover hovering",
    "stroke": _numbered("stroke"),
    "line": _numbered("line"),
    "tilt_x": "tiltx xtilt",
    "tilt_y": "tilty ytilt",
    "azimuth": "azimuth az azimuthangle",
    "altitude": "altitude alt elevation inclination altitudeangle",
    "rotation": "rotation twist",
    "height": "height",
}
_FACTS = {
    "signer": _numbered("signer owner writer user subject subj participant person who"),
    "signature": _numbered("signature sig take recording trial repetition rep attempt")
    + " file filename",
    "item": ITEM.replace(" ", ""),
    "id": "id sampleid sample number",
    "kind": "kind",
    "label": "label class truth groundtruth",
    "forgery": "forgery isforgery forged isforged fake isfake impostor isimpostor",
    "genuine": "genuine isgenuine authentic isauthentic isreal",
    "visit": _numbered("visit session"),
    "author": _numbered("author forger imitator") + " forgername forgedby signedby impostorid",
    "level": "level",
    "input": "input pointertype",
    "corpus": "corpus release",
    "state": "state status pen event eventtype action type phase",
    "day": "day",
    "unit": "unit",
    "synthetic": "synthetic",
    "unused": "unused",
}
MEASURES = frozenset(_MEASURES)
SAY_KIND = frozenset({"kind", "forgery", "genuine"})
_NAMES = {
    name: (role, rank)
    for role, names in (_MEASURES | _FACTS).items()
    for rank, name in enumerate(names.split())
}
_OF_SCREENS = {"offsety", "clienty", "pagey", "screeny", "mousey", "touchy", "canvasy"}
_OF_SCREENS |= {"pointertype", "pointerid", "buttons"}
_UNITS = {
    spelling: unit
    for unit, spellings in {
        "s": "s sec secs second seconds",
        "ms": "ms msec millis millisecond milliseconds",
        "us": "us µs μs usec micros microseconds",
        "ns": "ns nsec nanos nanoseconds",
        "mm": "mm millimetres millimeters",
        "cm": "cm",
        "m": "m metres meters",
        "in": "in inch inches",
        "px": "px pixel pixels",
        "deg": "deg degree degrees °",
        "rad": "rad radians",
        "%": "% percent pct",
        "n": "n",
    }.items()
    for spelling in spellings.split()
}
_OTHER_MATTERS = re.compile(
    "device|tablet|tool|input|pointer|hand|colou?r|width|note|comment|remark|browser|agent|platform"
    "|version|orientation|posture|language|location|room|station|operator|block|round|batch|split"
    "|item|task|stimul|word|text"
)
_WORDS = re.compile(r"[^\W_]+|[%°]")
_BRACKETS = re.compile(r"[(\[]([^)\]]*)[)\]]")
_LONGEST_HEADING = 80


class Heading(NamedTuple):
    role: str
    """Empty for a column that we have no use for."""
    unit: str = ""
    direction: str = ""
    """Up or down, if it says which way it points."""
    rank: int = 0
    """Below 0 if ``--columns`` gave it its role."""
    is_of_a_screen: bool = False
    """One of the names in a browser's events."""


@lru_cache(512)
def heading(text: str) -> Heading:
    """Reads ``time_ms``, ``timeMs``, ``X (mm)``, ``y [px, down]`` and their like."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST_HEADING])
    text = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower()
    remarks = _WORDS.findall(" ".join(_BRACKETS.findall(text)))
    words = _WORDS.findall(_BRACKETS.sub(" ", text))
    while len(words) > 1 and words[-1] in {*_UNITS, "down", "up"}:
        # "pen down" is one name. "time_s" is in seconds, though "times" is a name too.
        if "".join(words) in _NAMES and words[-1] != "s":
            break
        remarks.append(words.pop())
    role, rank = _NAMES.get(name := "".join(words), ("", 0))
    # "time in ms" has no inches in it.
    units = sorted((_UNITS[word] for word in remarks if word in _UNITS), key="in".__eq__)
    unit = units[0] if units else _UNITS.get(name, "") * (role == "t")
    direction = next((way for way in ("down", "up") if way in remarks), "")
    return Heading(role, unit, direction, rank, name in _OF_SCREENS)


class Naming:
    """The roles of a table's columns: as ``--columns`` says, and otherwise as their titles do."""

    def __init__(self, columns: str | None) -> None:
        self.by_position = by_position(columns) if columns and "=" not in columns else []
        self._renamed = _by_heading(columns) if columns and "=" in columns else {}

    def heading(self, title: str) -> Heading:
        return self._renamed.get(_plain(title)) or heading(title)

    def is_header(self, titles: Iterable[str]) -> bool:
        return {"x", "y"} <= {self.heading(title).role for title in titles}

    def starts_table(self, row: Sequence[str]) -> bool:
        """Its header or, where the columns go by position, its first sample."""
        if not self.by_position:
            return self.is_header(row)
        if not {"x", "y"} <= (places := positions(self.by_position)).keys():
            raise InputError("--columns must name x and y")
        return len(row) >= len(self.by_position) and all(is_number(row[places[a]]) for a in "xy")

    def headings(self, titles: Sequence[str]) -> list[Heading]:
        if absent := self._renamed.keys() - set(map(_plain, titles)):
            raise InputError(f"no column is headed {min(absent)!r}")
        return [*self.by_position, *map(self.heading, titles[len(self.by_position) :])]


def is_another_matter(title: str) -> bool:
    """Whether it heads something that often varies, and says nothing of kinds or lifts."""
    return bool(_OTHER_MATTERS.search(title.lower()))


def unit_of(cell: str) -> str:
    """For a row of units under the headings."""
    return _UNITS.get(cell.strip("()[] ").lower(), "")


def by_position(columns: str) -> list[Heading]:
    """From ``--columns x,y,t_ms,-,p``."""
    return list(map(_asked, columns.split(",")))


def _by_heading(columns: str) -> dict[str, Heading]:
    """From ``--columns x=PosA,y=PosB``, by the file's heading in lower case."""
    pairs = [pair.partition("=") for pair in columns.split(",")]
    if not all(theirs.strip() for _, _, theirs in pairs):
        raise InputError("--columns is like x,y,t,-,p or like x=PosA,y=PosB, but not both at once")
    return {
        _plain(theirs): _asked(ours)._replace(unit=_unit(ours, theirs)) for ours, _, theirs in pairs
    }


def positions(headings: Sequence[Heading]) -> dict[str, int]:
    """Where each role's column is."""
    found: dict[str, int] = {}
    for position, each in sorted(enumerate(headings), key=lambda pair: pair[1].rank):
        first = headings[found.setdefault(each.role, position)]
        if each.role in MEASURES and first == each and found[each.role] != position:
            raise InputError(
                f"columns {found[each.role] + 1} and {position + 1} are both {each.role}; "
                "choose with --columns"
            )
    return {role: position for role, position in found.items() if role not in ("", "unused")}


def _plain(title: str) -> str:
    return unicodedata.normalize("NFKC", title).strip().lower()


def _unit(*texts: str) -> str:
    return next(filter(None, (heading(text).unit for text in texts)), "")


def _asked(name: str) -> Heading:
    if not (found := heading("unused" if name.strip() in "-_" else name)).role:
        known = ", ".join([*_MEASURES, "signer", "signature", "kind", "visit"])
        raise InputError(f"--columns: {name.strip()[:20]!r} is none of {known}, or - to skip one")
    return found._replace(rank=-1)
