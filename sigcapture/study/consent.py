"""Giving consent, changing it, and withdrawing."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, replace
from typing import Literal

from sigcapture.model.errors import ConsentError
from sigcapture.model.event import EventKind
from sigcapture.model.signer import PRIVATE_COPY, Consent, Signer
from sigcapture.study.answers import without
from sigcapture.study.check import unknown_files
from sigcapture.study.protocols import current_protocol, require_protocol
from sigcapture.study.purge import finish_withdrawals
from sigcapture.study.reader import Study
from sigcapture.study.releases import Appearance, releases_with
from sigcapture.study.station import place_id, station_id
from sigcapture.study.twins import possible_twins
from sigcapture.study.withdrawal_record import withdrawal_record
from sigcapture.study.writer import StudyWriter


@dataclass(frozen=True)
class WithdrawalReport:
    releases: list[Appearance]
    """Exports that hold the person. Their recipients must be told."""
    unfinished: list[str]
    """Why some file or backup may still hold them. Each later opening tries again."""


def give_consent(
    study: StudyWriter,
    signer: str,
    *,
    recorded: bool,
    shown_to_forgers: bool = False,
    shared: bool = False,
    text_version: str | None = None,
    language: str = "",
) -> None:
    """The person's own answer to the study's text: the current one, unless a version is named."""
    version = text_version or require_protocol(study).consent_version
    store_consent(study, signer, Consent(recorded, shown_to_forgers, shared, version, language))


def take_back(study: StudyWriter, signer: str, choices: Iterable[str]) -> None:
    """Refuses these, and leaves the other choices as they stand now."""
    with study.writing():
        store_consent(study, signer, without(study.dossier(signer).signer.consent, choices))


def needs_to_be_asked(study: Study, signer: str) -> bool:
    """Before their first stroke, and again when the text has changed."""
    consent, protocol = study.dossier(signer).signer.consent, current_protocol(study)
    return not (protocol and consent.allows_recording_under(protocol.consent_version))


def unconfirmed_corpora(
    study: Study, choice: Literal["shown_to_forgers", "shared"]
) -> dict[str, list[str]]:
    """Imported signers for whom nobody has made that choice yet, by corpus."""
    corpora: dict[str, list[str]] = {}
    for signer in study.signers:
        if choice == "shared" and _is_from_a_private_copy(signer):
            continue
        if signer.aliases and not (getattr(signer.consent, choice) or signer.consent.text_version):
            corpora.setdefault(signer.aliases[0].corpus, []).append(signer.id)
    return dict(sorted(corpora.items()))


def confirm_imported(
    study: StudyWriter,
    signers: Iterable[str],
    *,
    shown_to_forgers: bool | None = None,
    shared: bool | None = None,
) -> None:
    """The operator vouches for what a corpus's terms allow. None leaves a choice as it is."""
    for id_ in signers:
        signer = study.dossier(id_).signer
        if not signer.aliases or signer.consent.text_version:
            raise ConsentError(f"{signer.label} is a participant here, and answers for themselves")
        if shared and _is_from_a_private_copy(signer):
            raise ConsentError(f"{signer.label} came in a private copy, which may not be shared")
        consent = signer.consent
        if shown_to_forgers is not None:
            consent = replace(consent, shown_to_forgers=shown_to_forgers)
        if shared is not None:
            consent = replace(consent, shared=shared)
        if consent != signer.consent:
            store_consent(study, signer.id, consent)


def _is_from_a_private_copy(signer: Signer) -> bool:
    return any(alias.corpus.startswith(PRIVATE_COPY) for alias in signer.aliases)


def withdraw(study: StudyWriter, signer: str) -> WithdrawalReport:
    """Removes their details, their signatures, the forgeries of them and those by them."""
    with study.writing():
        study.catch_up()
        gone = study.identities.gone
        if signer not in gone:
            study.record(withdrawal_record(study, study.dossier(signer).id))
        study.unfinished = finish_withdrawals(study, look_again=True)
        unfinished = [*study.unfinished, *unknown_files(study), *possible_twins(study, gone)]
        return WithdrawalReport(releases_with(study, signer), list(dict.fromkeys(unfinished)))


def store_consent(study: StudyWriter, signer: str, consent: Consent) -> None:
    choices = asdict(consent)
    del choices["time"]
    with study.writing():
        # An operator's answer for an imported signer never replaces one under another id.
        if consent.text_version:
            last = max((each.answers.last_turn for each in study.dossiers.values()), default=0)
            choices["turn"] = [station_id() + place_id(study.path), last + 1]
        event = study.dossier(signer).next_event(EventKind.CONSENT, "", choices)
        study.append(signer, events=[event])
