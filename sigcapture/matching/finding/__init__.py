"""Finding the signature within a recording, before anything judges it.

What is no part of the signature is set aside, and the recording itself is never changed. A
``Search`` holds the ways to read one recording, and a ``Guide`` chooses one by the references.
"""

from sigcapture.matching.finding.found import Aside, AsideKind, Facing, Found
from sigcapture.matching.finding.guide import Guide, Pairing, find_references, find_signature
from sigcapture.matching.finding.search import Search
from sigcapture.matching.finding.trials import found_table

__all__ = [
    "Aside",
    "AsideKind",
    "Facing",
    "Found",
    "Guide",
    "Pairing",
    "Search",
    "find_references",
    "find_signature",
    "found_table",
]
