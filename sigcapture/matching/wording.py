"""Reasons in words."""

from collections.abc import Callable

from sigcapture.matching.verdict import Reason

TEMPLATES = {
    "empty": "Nothing was written.",
    "dot": "A dot or a short mark is not a signature.",
    "line": "A straight line is not a signature.",
    "other_input": "It was not written with the same kind of instrument as the references.",
    "alike": "On the whole, shape and movement agree with the references.",
    "unlike": "Shape and movement differ from the references.",
    "other_signature": "It looks like a different signature.",
    "incomplete": "A part seems to be missing or added.",
    "departs": "Shape and movement differ, most at {seconds:.1f} s, in stroke {stroke}.",
    "rhythm": "The rhythm differs: some parts are hurried and others drawn out.",
    "slower": "Its movements take {share:.0%} longer than in the references.",
    "sluggish": "The pen speeds up and slows down less sharply than in the references.",
    "abrupt": "The pen speeds up and slows down more sharply than in the references.",
    "pressure_curve": "Pressure rises and falls in other places than in the references.",
    "pressure_level": "The pen is pressed with another force than in the references.",
    "few_references": "With fewer than {wanted} distinct references, verdicts are less sure.",
    "simple": "The references are short and simple, so a closer match is asked for.",
    "tap": "A stray tap was set aside.",
    "taps": "Stray taps were set aside, {count} in all.",
    "stray_before": "A false start or a stray stroke before the signature was set aside.",
    "stray_after": "A stray stroke after the signature was set aside.",
    "rest": "The pen rested on the paper for {seconds:.1f} s, which was set aside.",
    "pause": "One pause of {seconds:.1f} s was set aside.",
    "mirrored": "It is mirrored top to bottom against the references, and was turned to match.",
    "upside_down": "It is upside down against the references, and was turned to match.",
    "untimed_lifts": "The recording does not say how long its lifts took, so they were estimated.",
    "lacks_ending": "It stops a little early, so the references' ending was left out.",
    "reference_turned": "These references were turned to face like the others: {numbers}.",
    "reference_strays": "Stray marks were set aside in these references: {numbers}.",
    "too_simple": "This signature is so short and simple that it is easy to imitate.",
    "inconsistent": "These signatures differ so much that the signer may often be refused.",
    "odd_one_out": "Signature {number} is unlike the others.",
    "mean_distance": "Its mean distance from the references is {distance:.2f}.",
    "distance_ratios": (
        "It is {nearest:.1f} times as far from the nearest reference as is usual among them, "
        "{farthest:.1f} times from the farthest, and {template:.1f} times from the most central."
    ),
    "rhythm_ratio": "Its rhythm departs from the references {ratio:.1f} times as far as is usual.",
    "expert_shape": "{share:.0%} of it has the shape of the references, segment by segment.",
    "expert_timing": "{share:.0%} of it has the timing of the references, segment by segment.",
    "expert_whole": "Its overall measures are typically {deviations:.1f} deviations from theirs.",
}


def explain(reason: Reason, translate: Callable[[str], str] = str) -> str:
    """One sentence. ``translate`` is given the English template, before its fields are filled."""
    return translate(TEMPLATES[reason.code]).format_map(reason.values)
