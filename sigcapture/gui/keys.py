"""Keys that the screens name. On macOS, Qt's Ctrl is Command and its Meta is Control."""

import sys


def leave_keys() -> str:
    """For the signer's screen. Command-Q would quit the application."""
    return "Meta+Q" if sys.platform == "darwin" else "Ctrl+Q"


def as_on_the_keyboard(keys: str) -> str:
    is_mac = sys.platform == "darwin"
    return keys.replace("Ctrl+", "Command-").replace("Meta+", "Control-") if is_mac else keys
