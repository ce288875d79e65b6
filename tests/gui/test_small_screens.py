"""The real application on displays with little room."""

import pytest
from PySide6.QtCore import QPoint, QRect

from sigcapture.gui.dialogs import FormDialog
from sigcapture.gui.notice import Notice
from sigcapture.gui.small_screens import ScrollIfNeeded
from sigcapture.gui.widgets import tick_box
from sigcapture.gui.window import PAGES
from tests.displays import window_on

LAPTOP = 1280, 672
"""What a task bar leaves of 1080p at 150%."""
TITLE_BAR = 31


@pytest.mark.parametrize("room", [LAPTOP, (1093, 566), (800, 560)])
def test_no_window_opens_or_grows_past_the_display(tmp_path, small_study, room):
    def fits(window):
        width, height = app.ask(f"{window}.size().toTuple()")
        return width <= room[0] and height + TITLE_BAR <= room[1]

    with window_on(tmp_path, {"Laptop": room}) as app:
        assert fits("window")
        app.ask(f"window.workspace.open(Path({str(small_study)!r}))")
        app.wait_for("window.workspace.writer is not None")
        app.ask("window.workspace.notice.say('A line\\n' * 3)")
        for page in PAGES:
            app.ask(f"window.show_page({page!r})")
            assert fits("window"), page
        for action in ("import", "export"):
            app.ask(f"window.workspace.ask_to_{action}()")
            app.wait_for("bool(control('Close'))")
            assert fits("control('Close').window()"), action
            assert app.ask(
                "control('Close').visibleRegion().boundingRect() == control('Close').rect()"
            )
            app.ask("control('Close').click()")


def test_on_a_laptop_no_page_needs_scrolling(window, open_study, small_study, qapp):
    open_study(small_study)
    window.resize(1240, 632)
    for key in PAGES:
        page = window.show_page(key)
        for _ in range(3):
            qapp.processEvents()
        assert page.visibleRegion().boundingRect() == page.rect(), key


def test_in_a_tiny_window_every_page_can_be_scrolled_to_its_far_corner(
    window, open_study, small_study, until
):
    open_study(small_study)
    window.resize(640, 400)
    for key in PAGES:
        page = window.show_page(key)
        area = page.parentWidget().parentWidget()

        def corner_shows(page=page, area=area):
            area.ensureVisible(page.width(), page.height())
            is_whole = page.size().expandedTo(page.minimumSizeHint()) == page.size()
            return is_whole and page.visibleRegion().contains(page.rect().bottomRight())

        until(corner_shows)
        assert window.size().toTuple() == (640, 400)


@pytest.mark.parametrize("count", [2, 60])
def test_a_long_question_scrolls_and_keeps_its_buttons_in_sight(window, qapp, count):
    boxes = [tick_box(f"Choice {number}") for number in range(count)]
    dialog = FormDialog(window, "Choose", "Go on", *boxes).ask(str)
    qapp.processEvents()
    assert dialog.height() <= window.screen().availableSize().height() - TITLE_BAR
    area = dialog.findChild(ScrollIfNeeded)
    assert area.verticalScrollBar().isVisible() == (count > 2)
    area.ensureWidgetVisible(boxes[-1])
    for button in (boxes[-1], dialog.confirm):
        assert QRect(QPoint(), button.size()) == button.visibleRegion().boundingRect()
    dialog.reject()


def test_a_question_grows_for_a_warning_that_appears_in_it(window, until):
    dialog = FormDialog(window, "Choose", "Go on", warning := Notice()).ask(str)
    warning.say("Think again.\n" * 6, "warning")
    until(
        lambda: warning.height() > 80 and warning.visibleRegion().boundingRect() == warning.rect()
    )
    dialog.reject()
