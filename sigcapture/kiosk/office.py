"""What an operator does. Each action is one entry of the audit trail."""

from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from pathlib import Path
from typing import Any

from sigcapture.kiosk import kept_key
from sigcapture.kiosk.contents import IMPRINTS, ROSTER, SETTINGS, SIGNERS
from sigcapture.kiosk.entries import Act, Entry, Outcome
from sigcapture.kiosk.gate import Pass
from sigcapture.kiosk.keys import Keys, save_keys
from sigcapture.kiosk.levels import model_digest
from sigcapture.kiosk.member_list import read_members
from sigcapture.kiosk.members import Member
from sigcapture.kiosk.settings import Settings
from sigcapture.kiosk.station import Result
from sigcapture.kiosk.store import Store
from sigcapture.matching import MATCHERS, load_matcher, load_model
from sigcapture.model.errors import InputError, SaveError
from sigcapture.model.take import Take
from sigcapture.storage.rows import to_json

OTHER_IDENTIFICATION = ("photo id", "known to staff", "vouched for")
"""A fixed list, since a free note would put personal details into the trail for good."""


class Office:
    def __init__(self, store: Store) -> None:
        self._store, self._vault = store, store.vault

    def note_entry(self, act: Act, granted: Pass) -> None:
        """That somebody passed the gate, and how."""
        facts = {"wrong_tries": granted.wrong_tries, "by_recovery_code": granted.by_recovery_code}
        self._vault.record(act, facts=facts)

    def add(self, member: Member) -> None:
        with self._vault.lock:
            if self._store.member(member.id):
                raise InputError("somebody has that id already")
            self._enter(Act.ADDED, self._store.who(member.id), [member])

    def edit(self, member: Member) -> None:
        with self._vault.lock:
            self._enter(Act.EDITED, self._known(member.id), [member])

    def import_members(self, path: Path, unused: list[str] | None = None) -> tuple[int, int]:
        """How many were new, and how many changed. ``unused`` gains the columns that were not read.

        Nobody is removed.
        """
        with self._vault.lock:
            known = self._store.member
            listed = read_members(path, known, [] if unused is None else unused)
            members = [one for one in listed if one != known(one.id)]
            new = sum(known(member.id) is None for member in members)
            self._enter(Act.IMPORTED, "", members, {"new": new, "changed": len(members) - new})
            return new, len(members) - new

    def unlock(self, id_: str) -> None:
        self._vault.record(Act.UNLOCKED, self._store.who(id_))

    def admit(self, id_: str, identification: str) -> Result:
        """Lets somebody in without a signature. Their lock and their template stay as they are."""
        if identification not in OTHER_IDENTIFICATION:
            raise InputError(f"other identification is one of: {', '.join(OTHER_IDENTIFICATION)}")
        with self._vault.lock:
            member = self._store.members[who := self._known(id_)]
            if member.suspended or member.has_expired(self._store.clock()):
                raise InputError("they are suspended or have expired; change that first")
            entry = self._vault.record(Act.ADMITTED, who, {"identification": identification})
        return Result(member.id, Outcome.ADMITTED, entry.time, entry=entry.number)

    def erase(self, id_: str) -> None:
        """Their details, references and attempts. A backup falls due at once, and follows."""
        with self._vault.lock:
            who = self._known(id_)
            members = {key: one for key, one in self._store.members.items() if key != who}
            files = dict.fromkeys([f"{SIGNERS}/{who}", f"{IMPRINTS}/{who}"]) | _roster(members)
            self._vault.record(Act.ERASED, who, files=files)
            self._store.members = members
        self._vault.tidy(f"**/*{who}.*")

    def view(self, entry: Entry) -> tuple[Take | None, list[Take]]:
        """An attempt and the references. Seeing them would help a forger, so it is recorded."""
        found = self._store.attempt(entry), self._store.references(entry.who)
        self._vault.record(Act.VIEWED, entry.who, {"attempt": entry.number})
        return found

    def configure(self, **changes: Any) -> None:
        """Takes fields of ``Settings``."""
        with self._vault.lock:
            old, new = self._store.settings, replace(self._store.settings, **changes)
            if new == old:
                return
            if new.backup_folder != old.backup_folder and new.backup_folder:
                self._check_apart(Path(new.backup_folder))
            names = (field.name for field in fields(Settings))
            facts = {n: getattr(new, n) for n in names if getattr(new, n) != getattr(old, n)}
            if "model" in facts:
                facts["model"] = model_digest(new.model) if new.model else "shipped"
            self._vault.record(Act.SETTINGS, facts=facts, files={SETTINGS: new.encode()})
            self._store.settings = new

    def use_model(self, path: Path) -> None:
        """The store takes its own copy, so that nobody can swap the file afterwards."""
        model = load_model(path)
        try:
            load_matcher(model.matcher, model)
            if not MATCHERS[model.matcher].is_calibrated:
                raise InputError("the kiosk needs a model from 'sigcapture fit'")
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        self.configure(model=model)

    def change_passphrase(self, passphrase: str) -> None:
        self._rewrap(Act.PASSPHRASE, self._store.keys.with_passphrase(self._store.key, passphrase))

    def change_recovery_code(self, code: str) -> None:
        """To one from ``new_recovery_code``, once the operator has written it down."""
        self._rewrap(Act.RECOVERY_CODE, self._store.keys.with_recovery_code(self._store.key, code))

    def keep_key(self, kept: bool) -> None:
        """In the system keyring, where whoever steals the computer may find it."""
        keys = replace(self._store.keys, in_keyring=kept)
        if not kept:
            kept_key.forget_key(keys.store)
            self._rewrap(Act.KEY_FORGOTTEN, keys)
            return
        kept_key.keep_key(keys.store, self._store.key)
        try:
            self._rewrap(Act.KEY_KEPT, keys)
        except SaveError:
            kept_key.forget_key(keys.store)
            raise

    def _rewrap(self, act: Act, keys: Keys) -> None:
        with self._vault.lock:
            self._vault.record(act)
            save_keys(self._store.folder, keys, self._vault.cipher)
            self._store.keys = keys

    def _known(self, id_: str) -> str:
        if (who := self._store.who(id_)) not in self._store.members:
            raise InputError("nobody has that id")
        return who

    def _enter(
        self, act: Act, who: str, entered: Iterable[Member], facts: Mapping[str, Any] | None = None
    ) -> None:
        members = self._store.members | {self._store.who(one.id): one for one in entered}
        if who:
            facts = {"suspended": members[who].suspended, "expires": members[who].plain()[2]}
        self._vault.record(act, who, facts, _roster(members))
        self._store.members = members

    def _check_apart(self, folder: Path) -> None:
        if not folder.is_absolute() or self._store.encloses(folder):
            raise InputError(f"{folder}: a backup needs a full path, outside the kiosk's folder")


def _roster(members: Mapping[str, Member]) -> dict[str, bytes | None]:
    return {ROSTER: to_json({who: member.plain() for who, member in members.items()})}
