"""The README's picture: Browse on the demo study."""

from docs.screenshots.stage import snap, staged, wait_until


def main() -> None:
    with staged() as (window, _):
        window.workspace.open_demo()
        wait_until(lambda: window.workspace.study)
        page = window.show_page("browse")
        page.filters.order.setCurrentText("Newest first")
        page.grid.choose(4)
        wait_until(lambda: page.detail.take)
        page.detail.transport.scrub(0.7 * page.detail.transport.playback.length)
        wait_until(lambda: True)
        snap(window, "browse")


if __name__ == "__main__":
    main()
