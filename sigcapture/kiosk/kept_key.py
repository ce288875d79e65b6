"""Leaving the key in the system's keyring, so that the kiosk restarts without staff."""

from contextlib import suppress
from typing import TYPE_CHECKING

from sigcapture.model.errors import StorageError

if TYPE_CHECKING:
    from keyring.backend import KeyringBackend

_SERVICE = "sigcapture kiosk"
# Any package can add a backend to keyring, and some keep secrets in a plain file.
_SYSTEM_BACKENDS = {
    f"keyring.backends.{name}"
    for name in ("SecretService", "libsecret", "kwallet", "macOS", "Windows")
}


def keep_key(store: str, key: bytes) -> None:
    from keyring.errors import KeyringError

    if (keyring := _system_keyring()) is None:
        raise StorageError("this computer has no system keyring, so the key cannot be left on it")
    try:
        keyring.set_password(_SERVICE, store, key.hex())
    except KeyringError as error:
        raise StorageError("the system keyring is locked, or refused the key") from error


def kept_key(store: str) -> bytes | None:
    """None also where the keyring is locked: the passphrase is asked for instead."""
    from keyring.errors import KeyringError

    with suppress(KeyringError, ValueError):
        if (keyring := _system_keyring()) and (text := keyring.get_password(_SERVICE, store)):
            return bytes.fromhex(text)
    return None


def forget_key(store: str) -> None:
    from keyring.errors import KeyringError

    try:
        if (keyring := _system_keyring()) and keyring.get_password(_SERVICE, store):
            keyring.delete_password(_SERVICE, store)
    except KeyringError as error:
        raise StorageError("the system keyring is locked, so the key is still in it") from error


def _system_keyring() -> "KeyringBackend | None":
    import keyring

    chosen = keyring.get_keyring()
    backends = getattr(chosen, "backends", [chosen])
    return next((one for one in backends if type(one).__module__ in _SYSTEM_BACKENDS), None)
