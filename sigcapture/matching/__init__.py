"""Enrolling and verifying. Nothing here loads numba until a signature is matched."""

from sigcapture.matching import dtw
from sigcapture.matching.enrolment import Rating, rate_enrolment
from sigcapture.matching.matcher import Matcher
from sigcapture.matching.models import Model, load_model, save_model
from sigcapture.matching.table import MATCHERS, load_matcher
from sigcapture.matching.verdict import Decision, Reason, Verdict
from sigcapture.matching.verifier import Template, enroll, verify, warm_up

__all__ = [
    "MATCHERS",
    "Decision",
    "Matcher",
    "Model",
    "Rating",
    "Reason",
    "Template",
    "Verdict",
    "dtw",
    "enroll",
    "load_matcher",
    "load_model",
    "rate_enrolment",
    "save_model",
    "verify",
    "warm_up",
]
