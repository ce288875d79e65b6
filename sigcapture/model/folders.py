"""Where the application keeps its own files. ``SIGCAPTURE_HOME`` moves all but the cache."""

import os
from pathlib import Path

import platformdirs


def settings_folder() -> Path:
    return _folder("settings", platformdirs.user_config_path("sigcapture", appauthor=False))


def data_folder() -> Path:
    return _folder("data", platformdirs.user_data_path("sigcapture", appauthor=False))


def log_folder() -> Path:
    return _folder("logs", platformdirs.user_log_path("sigcapture", appauthor=False))


def cache_folder() -> Path:
    """For what can be made again, such as compiled code. Never for signatures."""
    home = os.environ.get("SIGCAPTURE_CACHE")
    return Path(home) if home else platformdirs.user_cache_path("sigcapture", appauthor=False)


def _folder(name: str, usual: Path) -> Path:
    home = os.environ.get("SIGCAPTURE_HOME")
    return Path(home, name) if home else usual
