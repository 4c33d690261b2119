"""Headless Chromium. Import `browser` and `page` into a conftest."""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

DESKTOP = {"width": 1280, "height": 900}
PHONE = {"width": 375, "height": 740}

_QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        pytest.skip("needs chromium on PATH")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=_QUIET)


@contextmanager
def tab(browser, viewport=DESKTOP, **options):
    """Fails if a script throws or the page asks another host, which is never contacted."""
    problems = []

    def refuse(route):
        problems.append(f"asked for {route.request.url}")
        route.abort()

    context = browser.new_context(viewport=viewport, **options)
    context.route(lambda url: urlsplit(url).hostname not in (None, "127.0.0.1"), refuse)
    context.on("weberror", lambda thrown: problems.append(str(thrown.error)))
    try:
        yield context.new_page()
    finally:
        context.close()
    assert not problems


def overflows(page):
    """Whether the reader would have to scroll sideways."""
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


# Playwright keeps an event loop running in this thread, which must not outlive the module.
@pytest.fixture(scope="module")
def browser():
    with chromium() as running:
        yield running


@pytest.fixture
def page(browser):
    with tab(browser) as opened:
        yield opened
