"""Sites and pages from invented figures, and ways to read them."""

import re
from dataclasses import replace
from html.parser import HTMLParser
from urllib.parse import unquote, urlsplit

from statwire.generator.newsroom.output import open_output
from statwire.generator.publishing.document import displayed
from statwire.generator.publishing.site.story import display_of
from support.stories import everyone, panel, story

END = "2025-05"
HOSTILE = '=1+1</title></script><img src=x onerror="alert(1)"> & {{ 7*7 }} {title}\x01'


def jobless_panel(**rows):
    """The nth member state in alphabetical order ends at n.5."""
    usual = everyone(END, lambda n: f"{n}.1 {n}.2 {n}.3 {n}.5", EU27_2020="6.0 6.1 6.0 5.9")
    return panel("unemployment", END, main=usual | rows)


def regions_panel(count, name="Region {}".format):
    codes = [f"DE{n // 100:X}{n % 100:02}" for n in range(count)]
    rows = {code: f"{n / 10:.1f} {n / 10:.1f} {n / 10 + 1:.1f}" for n, code in enumerate(codes)}
    names = {code: name(n) for n, code in enumerate(codes)}
    return replace(panel("unemployment", END, main=rows | {"DE": "3 3 3"}), place_names=names)


def hostile_panel():
    plain = regions_panel(4, lambda n: f"{HOSTILE}{n}")
    dataset = replace(plain.dataset, name=f"../{HOSTILE}", title=HOSTILE, terms={})
    return replace(plain, dataset=dataset)


def told(figures, place="FI", lang="en", **options):
    return displayed(story(figures, place, lang, **options))


def charts(document):
    return {chart.kind: chart for chart in display_of(document).charts}


def publish(folder, *documents):
    site = open_output(folder, "html")
    for document in documents:
        site.add(document)
    site.finish()
    return folder


def files(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".part")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def read(path):
    return path.read_text(encoding="utf-8")


def headlines(path):
    """The stories that a page links to, in order."""
    return re.findall(r'<h[23]><a href="[./]*([^"]+)\.html"', read(path))


def elements(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


def broken_links(folder):
    """Any address that is not a relative one to a file of the site."""
    for page in (*folder.rglob("*.html"), *folder.rglob("*.xml")):
        for address in re.findall(r'<[^>]* (?:href|src)="([^"]*)"', read(page)):
            scheme, host, path, *_ = urlsplit(address)
            target = (page.parent / unquote(path)).resolve() if path else page.resolve()
            is_inside = target.is_file() and target.is_relative_to(folder.resolve())
            if address != "data:," and (scheme or host or path.startswith("/") or not is_inside):
                yield page, address
