"""What a study's operator has yet to do. Each command that manages a study ends with it."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import TYPE_CHECKING

from sigcapture.cli.output import report
from sigcapture.model.event import EventKind

if TYPE_CHECKING:
    from sigcapture.study.reader import Study


def report_on(
    study: "Study", result: Mapping[str, object], lines: Iterable[str], as_json: bool
) -> None:
    from sigcapture.study.backups import is_reached
    from sigcapture.study.protocols import clashed_settings
    from sigcapture.study.releases import untold

    to_tell, clashed, said = untold(study), clashed_settings(study), list(lines)
    for signer in dict.fromkeys(each.signer for each in to_tell):
        said.append(f"These exports still hold {signer}, who has withdrawn:")
        said += [
            f"  {each.release}, of {datetime.fromtimestamp(each.time):%Y-%m-%d}, "
            f"as signer {each.known_as}"
            for each in to_tell
            if each.signer == signer
        ]
        said.append(
            "Tell whoever has them to delete that signer, then run: "
            f"sigcapture withdraw STUDY {signer} --told"
        )
    said += [
        f"A withdrawal has not yet reached the backup in {record.data['folder']}."
        for record in study.events_of(EventKind.BACKED_UP)
        if not is_reached(study, record)
    ]
    if clashed:
        said.append(
            "Two stations changed these settings of the protocol differently: "
            f"{', '.join(clashed)}. Only one change holds: check the protocol, and set it again."
        )
    due = {"releases_to_tell": [each._asdict() for each in to_tell], "protocol_clashes": clashed}
    report({**result, **due}, said, as_json)
