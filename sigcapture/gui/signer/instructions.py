"""The one sentence that tells a signer or a forger what to do."""

from PySide6.QtCore import QCoreApplication

from sigcapture.gui.keys import as_on_the_keyboard
from sigcapture.model.device import Input
from sigcapture.model.take import Level
from sigcapture.study.course import Task
from sigcapture.study.lesson import Aid, Lesson

PRINT_KEYS = "Ctrl+P"


def instruction_for(task: Task, shows_ink: bool, instrument: Input | None) -> str:
    """Without a required ``instrument``, it speaks of a pen."""
    translate = QCoreApplication.translate
    use = {
        Input.FINGER: translate("signer", "Use your finger."),
        Input.MOUSE: translate("signer", "Use the mouse."),
    }.get(instrument or Input.PEN, "")
    if task.lesson:
        sentence = _to_a_forger(task.lesson, task.is_try, with_pen=not use)
        no_ink = "" if shows_ink else translate("signer", "No ink shows.")
        return " ".join(filter(None, (use, sentence, no_ink)))
    # The warm-up's own sentence names the pen. Its progress still says what it is.
    kind = "genuine" if use else task.step.kind
    sentence = {
        ("warm-up", True): translate(
            "signer", "Get used to the pen: sign in the box, then press Done."
        ),
        ("warm-up", False): translate(
            "signer", "Get used to the pen: sign, then press Done. No ink shows."
        ),
        ("genuine", True): translate(
            "signer", "Sign in the box as you usually do, then press Done."
        ),
        ("genuine", False): translate(
            "signer", "Sign as you usually do, then press Done. No ink shows."
        ),
    }[kind, shows_ink]
    return f"{use} {sentence}".lstrip()


def progress_of(task: Task) -> str:
    translate = QCoreApplication.translate
    if task.is_try and task.lesson and task.lesson.step.pass_score:
        counting = translate("signer", "Practice {n} of at most {total}")
    elif task.is_try:
        counting = translate("signer", "Practice {n} of {total}")
    elif task.step.kind == "warm-up":
        counting = translate("signer", "Warm-up {n} of {total}")
    else:
        counting = translate("signer", "{n} of {total}")
    return counting.format(n=task.place, total=len(task.numbers))


def _to_a_forger(lesson: Lesson, is_try: bool, with_pen: bool) -> str:
    translate = QCoreApplication.translate
    match lesson.step.level, lesson.aid:
        case Level.RANDOM, _:
            return translate("signer", "Sign your own signature, then press Done.")
        case Level.BLIND, _:
            return translate("signer", "Sign as you imagine this person does, then press Done.")
        case Level.STATIC_TRAINED, _ if is_try:
            return translate("signer", "Copy the picture and learn it: it will be taken away.")
        case Level.STATIC_TRAINED, _:
            return translate("signer", "Write their signature from memory, then press Done.")
        case _, Aid.PRINTED_SHEET:
            sentence = translate("signer", "Trace the sheet that the operator prints ({keys}).")
            return sentence.format(keys=as_on_the_keyboard(PRINT_KEYS))
        case Level.STATIC_BLUEPRINT, _:
            return translate("signer", "Trace the signature in the box, then press Done.")
        case _, Aid.CURSOR:
            return translate("signer", "Bring the cursor to the dot, touch down, and follow it.")
        case Level.DYNAMIC_BLUEPRINT, _ if not with_pen:
            return translate("signer", "Press on the dot, and follow it as it moves.")
        case Level.DYNAMIC_BLUEPRINT, _:
            return translate("signer", "Put the pen on the dot, and follow it as it moves.")
        case _:
            return translate("signer", "Watch how it is written, imitate it, then press Done.")
