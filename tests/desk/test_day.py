"""A release day through the commands, a running `statwire serve` and a browser."""

import subprocess
import sys
from contextlib import contextmanager
from datetime import date, timedelta

from playwright.sync_api import expect

from support.newsroom import LATEST, run, story_id

COMMAND = "from statwire.generator.cli.main import main; main()"
HEADLINE = "More Finns are out of work"

expect.set_options(timeout=30_000)


@contextmanager
def serving(*options):
    arguments = [sys.executable, "-P", "-c", COMMAND, "serve", "--port", "0", *options]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process.stdout.readline().split()[-1]
        finally:
            process.terminate()


def review(page, story, button, headline=None):
    page.get_by_role("link", name="Review", exact=True).click()
    page.locator(f'.entries a[href$="{story}"]').click()
    page.get_by_label("Your name").fill("first editor")
    if headline:
        page.get_by_label("Headline").fill(headline)
    with page.expect_navigation():
        page.get_by_role("button", name=button, exact=True).click()


def test_a_whole_day(page, server, waits, jobless):
    site = ("--out", jobless.out, "--format", "html")
    english, finnish, swedish = story_id(), story_id(lang="fi"), story_id("SE")

    def on_site(story):
        return (jobless.out / f"{story}.html").read_text(encoding="utf-8")

    server.publish("une_rt_m", jobless.table(), updated=str(date.today() - timedelta(days=1)))
    assert run("fetch", "unemployment").exit_code == 0
    telling = ("--place", "FI,SE", "--lang", "en,fi", "--variation", "off")
    assert run("batch", "unemployment", *telling, *site).exit_code == 0
    assert on_site(swedish)

    with serving(*site) as desk:
        page.goto(f"{desk}queue")
        review(page, finnish, "Approve")
        review(page, english, "Save and approve", HEADLINE)
        review(page, swedish, "Hold")
        assert run("watch", *site).output == ""

        server.publish("une_rt_m", jobless.table(FI="7.0 7.1 6.9"), updated=str(date.today()))
        assert run("watch", *site).exit_code == 0

        page.goto(f"{desk}queue")
        first, second = page.locator(".entries li").all()[:2]
        expect(first).to_contain_text(HEADLINE)
        expect(first).to_contain_text("Edit is out of date")
        expect(second).to_contain_text("Earlier headline untrue")
        first.get_by_role("link").click()
        expect(page.locator(".story h1")).to_have_text(HEADLINE)
        expect(page.locator(".correction")).to_contain_text("was 6.9%, not 7.3%.")
        expect(page.locator(".log li")).to_contain_text(
            ["corrected", "approved", "edited", "wrote"]
        )
        assert HEADLINE in on_site(english)
        assert "was 6.9%, not 7.3%." in on_site(english)
        assert "Oikaisu" in on_site(finnish)

        page.goto(f"{desk}?dataset=unemployment&place=FI&period={LATEST}&variation=off")
        expect(page.locator(".story h1")).to_contain_text("6.9%")
        review(page, english, "Revert to Statwire’s text")

    # The desk finishes publishing before it stops.
    assert HEADLINE not in on_site(english)
    assert not (jobless.out / f"{swedish}.html").exists()
