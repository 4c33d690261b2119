"""What a server sends in place of data, and people save under the data's name."""

import re

from statwire.generator.model.errors import StatwireError

_QUEUED = "is Eurostat's notice that the request was queued, not data. Download it again later."


def refuse_markup(name: str, content: str) -> None:
    start = content[:20_000].lstrip()
    if not re.match(r"<[!?a-zA-Z]", start):
        return
    if fault := re.search(r"<faultstring>([^<]*)", start):
        raise _fault(name, fault[1])
    if re.search(r"<(\w+:)?a?syncResponse", start):
        raise StatwireError(f"{name} {_QUEUED}")
    if re.search(r"<(!doctype html|html|head|body|table|div|h1)\b", start, re.I):
        raise StatwireError(
            f"{name} is an HTML page, not data. The download probably failed, or saved the web "
            "page. Download the table again, as TSV, SDMX-CSV or a spreadsheet."
        )
    raise StatwireError(
        f"{name} is XML, which Statwire does not read. Download the table as TSV, SDMX-CSV, "
        "JSON-stat or a spreadsheet."
    )


def refuse_json_notice(name: str, document: object) -> None:
    notice = document.get("error") or document.get("warning") if type(document) is dict else None
    if notice and isinstance(notice, list):
        notice = notice[0]
    if not notice:
        return
    words = str(notice.get("label", notice) if isinstance(notice, dict) else notice)
    raise StatwireError(f"{name} {_QUEUED}") if "ASYNCHRONOUS" in words else _fault(name, words)


def _fault(name: str, words: str) -> StatwireError:
    return StatwireError(
        f"{name} is an error message, not data: {' '.join(words.split())[:300]!r}. "
        "Correct the request and download the table again."
    )
