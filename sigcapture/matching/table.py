"""The matchers that commands, screens and reports offer. Each loads on first use."""

from dataclasses import dataclass
from importlib import import_module
from typing import Any

from sigcapture.matching.matcher import Matcher
from sigcapture.matching.models import Model, ModelSource, load_model, shipped_model
from sigcapture.model.errors import InputError


@dataclass(frozen=True, slots=True)
class Entry:
    module: str
    class_name: str
    summary: str


MATCHERS = {
    "default": Entry("default", "DefaultMatcher", "Fused evidence, as a log-likelihood ratio"),
}


def load_matcher(name: str = "default", model: ModelSource = None) -> Matcher[Any, Any]:
    """The named matcher, built from ``model`` or else from the model that ships with it."""
    if name not in MATCHERS:
        raise InputError(f"no matcher is called {name!r}; there are {', '.join(MATCHERS)}")
    if not isinstance(model, Model):
        model = shipped_model(name) if model is None else load_model(model)
    if model.matcher != name:
        raise InputError(f"the model is for the {model.matcher} matcher, not for {name}")
    entry = MATCHERS[name]
    kind = getattr(import_module(f"sigcapture.matching.{entry.module}"), entry.class_name)
    matcher: Matcher[Any, Any] = kind(model)
    return matcher
