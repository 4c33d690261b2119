"""A report as the JSON of the documented interface."""

import re
from dataclasses import asdict
from decimal import Decimal
from functools import lru_cache
from typing import Any
from urllib.parse import quote

import msgspec

from statwire.generator.model.panel import Cell
from statwire.generator.model.report import Claim, Report, Sentence

# Decimals are written digit for digit, so 7.0 stays as the file has it.
_ENCODER = msgspec.json.Encoder(decimal_format="number")
_DECODER = msgspec.json.Decoder(float_hook=Decimal)
_EDGES = re.compile(r"([\s,]*)(.*?)([\s,]*)", re.DOTALL)

# A story as plain data. Every output format is made from it, so archived stories have them too.
Document = dict[str, Any]


def encode(story: Document) -> bytes:
    return _ENCODER.encode(story)


def decode(content: bytes) -> Document:
    story: Document = _DECODER.decode(content)
    return story


def to_json(report: Report) -> str:
    return encode(document(report)).decode()


def with_display(report: Report) -> bytes:
    """The JSON, and under `display` all that the story's web page needs beside it."""
    return encode({**document(report), "display": report.display(report)})


def displayed(report: Report) -> Document:
    return decode(with_display(report))


def as_dict(report: Report) -> dict[str, Any]:
    """What `json.loads` makes of the JSON format."""
    return msgspec.json.decode(to_json(report), type=dict[str, Any])


def sentences_of(story: Document) -> list[Document]:
    """The headline, then the body."""
    return [story["headline"], *(sentence for part in story["paragraphs"] for sentence in part)]


def plain_text(story: Document) -> list[str]:
    """What it says, whatever words variation chose."""
    return [sentence["plain"] for sentence in sentences_of(story)]


def is_held(story: Document) -> bool:
    return bool(story.get("newsroom", {}).get("status") == "held")


def story_path(story: str) -> str:
    """dataset/place/period/language, whatever a user's file called the dataset."""
    return "/".join(map(file_name, story.rsplit("/", 3)))


def file_name(name: str) -> str:
    return quote(name, safe="").replace(".", "%2E")


def story_uri(story: str) -> str:
    return f"urn:statwire:{story_path(story)}"


def document(report: Report) -> Document:
    """For encoding only: its evidence is JSON already."""
    source = report.source
    return {
        "id": report.id,
        "dataset": report.dataset,
        "place": report.place,
        "period": str(report.period),
        "lang": report.lang,
        "headline": _sentence(report.headline),
        "paragraphs": [list(map(_sentence, paragraph)) for paragraph in report.paragraphs],
        "source": {
            "code": source.code,
            "edition": source.edition,
            "from_eurostat": source.from_eurostat,
            "sample": source.is_sample,
            "retired": source.retired_for is not None,
            "selection": dict(source.selection),
            "notice": report.notice,
        },
        "news_value": round(report.news_value, 2),
        "variation": asdict(report.variation),
        "suppressed": [{"kind": each.kind, "reason": each.reason} for each in report.suppressed],
    }


def _sentence(sentence: Sentence) -> dict[str, Any]:
    order = sentence.reordering
    return {
        "text": sentence.text,
        "plain": sentence.plain,
        "edits": [
            {
                "operation": edit.operation,
                "original": edit.original.strip(", "),
                "chosen": edit.chosen.strip(", "),
                "score": round(edit.score, 2),
                "alternatives": [word.strip(", ") for word in edit.alternatives],
                "at": _position(sentence, edit.index),
            }
            for edit in sentence.edits
        ],
        "order": order
        and {"original": order.original, "chosen": order.chosen, "score": order.score},
        "claims": list(map(_claim, sentence.claims)),
    }


def _position(sentence: Sentence, index: int) -> tuple[int, int]:
    """Where a piece's words start and end in the text, without its commas and spaces."""
    start = sum(map(len, sentence.pieces[:index]))
    edges = _EDGES.fullmatch(sentence.pieces[index])
    assert edges
    return start + edges.start(2), start + edges.end(2)


def _claim(claim: Claim) -> dict[str, Any]:
    return {
        "kind": claim.kind,
        "place": claim.place,
        "period": str(claim.period),
        **claim.details,
        "evidence": [_cell(cell, str(cell.value)) for cell in claim.evidence],
    }


# Rankings cite the same cells in every story.
@lru_cache(maxsize=2**15)
def _cell(cell: Cell, digits: str) -> msgspec.Raw:
    """`digits` keeps 7 and 7.0 apart, which are equal as keys."""
    fields = {
        "series": dict(cell.series),
        "geo": cell.place,
        "period": str(cell.period),
        "value": cell.value,
        "flags": cell.flags,
    }
    return msgspec.Raw(_ENCODER.encode(fields))
