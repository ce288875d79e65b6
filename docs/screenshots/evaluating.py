"""The Evaluate and Compare pages, on the demo study's synthetic signers."""

from docs.screenshots.stage import snap, staged, wait_until


def main() -> None:
    with staged() as (window, _):
        window.workspace.open_demo()
        wait_until(lambda: window.workspace.study)
        page = window.show_page("evaluate")
        for name in ("baseline-dtw", "kholmatov", "protected"):
            page.options.matchers[name].setChecked(True)
        page.options.references.setValue(1)
        page.run()
        wait_until(lambda: page.evaluation)
        snap(window, "evaluate")
        page = window.show_page("compare")
        for picker in (page.questioned, page.references):
            picker.origin.setCurrentText("Synthetic 2")
        page.questioned.entries.setCurrentRow(21)
        wait_until(lambda: page.view.examination)
        snap(window, "compare")


if __name__ == "__main__":
    main()
