import shutil
from dataclasses import replace

import pytest

from clausewise.pipeline.reviewing import Options, analyse, draft
from clausewise.reports.files import write_review
from clausewise.reports.original import Original


@pytest.fixture(scope="session")
def make_report(tmp_path_factory):
    """The HTML report of a file, with any changes made to its review first."""

    def make(path, lang="en", password=None, change=lambda review: {}):
        analysis = analyse(path, password)
        review = draft(analysis, Options())
        review = replace(review, **change(review))
        report = tmp_path_factory.mktemp("html") / "report.html"
        write_review(review, report, Original(path, password, analysis.survey.graph), lang)
        return report, review

    return make


@pytest.fixture(scope="session")
def example(make_report, supply):
    """The finding on the liability cap comes first, however the rules rank it: its clause has references and ties."""

    def cap_first(review):
        return {
            "findings": tuple(sorted(review.findings, key=lambda f: not f.citations or f.citations[0].clause != "7.2"))
        }

    return make_report(supply, change=cap_first)


# Playwright holds an event loop while it is open, so it must not outlive the file that uses it.
@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH; install it to test the HTML report in a browser")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Opens a report. Any request, dialog, script error or breach of its policy fails the test."""
    pages, trouble = [], []

    def open_report(report, width=1280, **options):
        page = browser.new_page(viewport={"width": width, "height": 800}, **options)
        page.set_default_timeout(20_000)
        page.on("request", lambda r: r.url.startswith(("data:", report.as_uri())) or trouble.append(r.url))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.goto(report.as_uri())
        pages.append(page)
        return page

    yield open_report
    for page in pages:
        page.close()
    assert trouble == []
