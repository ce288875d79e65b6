"""A synthetic forger who practises a synthetic signature, and gets better at it."""

from pathlib import Path

import numpy as np

from docs.screenshots.stage import snap, staged, wait_until
from sigcapture.model.take import Level, Take
from sigcapture.study.free_practice import FreePractice
from sigcapture.study.protocol_file import load_protocol
from tests.alterations import altered
from tests.collecting import enrol, new_study
from tests.forging import TARGET, begin_practice, sign, step_at


def practise_some(folder: Path) -> Path:
    with new_study(folder / "Forgers' school", load_protocol("five-minute")) as study:
        forgers = [enrol(study, f"{name} Example") for name in ("Bora", "Chen", "Dara")]
        target = enrol(study, "Ana Example")
        study.add_takes(Take(TARGET.sign(number), target, number=number) for number in range(1, 9))
        for place, forger in enumerate(forgers):
            step = step_at(Level.DYNAMIC_TRAINED, 3, practice=8 - 2 * place, feedback=True)
            practice = FreePractice(study, forger, target, step, with_takes=True)
            tries = [TARGET.forge(20 * place + number) for number in range(11 - 2 * place)]
            for signature in sorted(tries, key=lambda one: -one.duration):
                practice.submit(practice.task, signature)
    return study.path


def finish(page) -> None:
    page.run.end()
    wait_until(lambda: page.run is None)


def main() -> None:
    with staged() as (window, folder):
        window.workspace.open(practise_some(folder))
        wait_until(lambda: window.workspace.study)
        page = window.show_page("train")
        wait_until(lambda: page.results.curve)
        snap(window, "train")

        page.setup.options.pass_score.setValue(95)
        run = begin_practice(page, Level.DYNAMIC_TRAINED, wait_until)
        slowed = altered(TARGET.forge(73), "slowed", np.random.default_rng(1)).signature
        for signature in (TARGET.forge(70, Level.STATIC_TRAINED), TARGET.forge(71), slowed):
            sign(run, signature, wait_until)
        run.writing.target.transport.scrub(0.6 * TARGET.sign(1).duration)
        snap(run.window, "forging-feedback")
        finish(page)

        run = begin_practice(page, Level.DYNAMIC_BLUEPRINT, wait_until)
        run.writing.pad.pointer.scrub(0.3 * TARGET.sign(1).duration)
        snap(run.window, "forging-pointer")
        finish(page)

        run = begin_practice(page, Level.STATIC_TRAINED, wait_until)
        sign(run, TARGET.forge(74, Level.STATIC_TRAINED), wait_until)
        snap(run.window, "forging-static")
        finish(page)


if __name__ == "__main__":
    main()
