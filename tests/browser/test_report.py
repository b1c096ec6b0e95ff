"""The report as its readers get it: a file, on a phone and on paper."""

from analyzer.club.reports import html_report
from tests.analyzer.club.figures.clubs import awkward

WIDTHS = "[...document.querySelectorAll('.chart')].map(c => c.querySelector('svg').clientWidth)"


def test_the_report_draws_offline_with_names_as_text(new_page):
    page = new_page(width=390, height=844, dark=True)
    requests, dialogs = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("dialog", lambda dialog: dialogs.append(dialog.message))
    page.set_content(html_report(awkward()).decode())
    page.wait_for_selector("body[data-drawn]", timeout=120_000)

    labels = page.locator(".chart .ytick").all_text_contents()
    assert {"=1+1", "<script>alert…", "![x](y)", "007", "O'Brien", "<b>%{y}&amp;"} <= set(labels)
    assert (requests, dialogs) == ([], [])
    assert page.locator("html").evaluate("all => all.scrollWidth <= all.clientWidth")
    assert max(page.evaluate(WIDTHS)) < 390

    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert set(page.evaluate(WIDTHS)) == {425, 875}
