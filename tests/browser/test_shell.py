import pytest

expect = pytest.importorskip("playwright.sync_api").expect


def test_a_file_that_is_no_log_gets_one_plain_line(app, page):
    page.goto(f"{app}/games")
    file = {"name": "notes.txt", "mimeType": "text/plain", "buffer": b"buy milk"}
    page.locator("input[type=file]").first.set_input_files(file)
    expect(page.get_by_text("is not a game log")).to_be_visible()
