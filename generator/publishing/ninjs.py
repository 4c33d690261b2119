"""A story as IPTC ninjs 3.1, the JSON that news agencies exchange."""

from html import escape

from statwire.generator.publishing.document import Document, is_held, story_uri
from statwire.generator.publishing.text import blocks, corrections

_STANDARD = {
    "name": "ninjs",
    "version": "3.1",
    "schema": "http://www.iptc.org/std/ninjs/ninjs-schema_3.1.json#",
}
_DATA_DRIVEN = {
    "uri": "http://cv.iptc.org/newscodes/digitalsourcetype/dataDrivenMedia",
    "name": "Data-driven media",
}


def to_ninjs(story: Document) -> Document:
    newsroom = story.get("newsroom")
    item = {
        "uri": story_uri(story["id"]),
        "standard": _STANDARD,
        "type": "text",
        "language": story["lang"],
        # Receivers ignore a version that they have seen, so a change of status must raise it too.
        "version": str(newsroom["revision"] if newsroom else 1),
        "altIds": [{"role": "statwire", "value": story["id"]}],
        "digitalSourceType": _DATA_DRIVEN,
    }
    # Only the archive knows times. Writing a story never reads the clock.
    if newsroom:
        item |= {"firstCreated": newsroom["created"], "versionCreated": newsroom["updated"]}
    if notes := corrections(story):
        item["edNote"] = notes[-1]
    if is_held(story):
        status = "canceled" if story.get("withdrawn") else "withheld"
        return {**item, "pubStatus": status, "representationType": "partial"}
    return {**item, "pubStatus": "usable", "representationType": "full", **_content(story)}


def _content(story: Document) -> Document:
    source, notes = story["source"], corrections(story)
    headline, *paragraphs = blocks(story, str, None)
    # In the body too, since a receiver may publish nothing else.
    body = [*paragraphs, *notes, source["notice"]]
    return {
        "headlines": [{"role": "main", "value": headline}],
        "descriptions": [
            {"role": "summary", "value": story["paragraphs"][0][0]["text"]},
            *({"role": "correction", "value": note} for note in notes),
            {"role": "source", "value": source["notice"]},
        ],
        "bodies": [
            {"role": "main", "contentType": "text/plain", "value": "\n\n".join(body)},
            {
                "role": "main",
                "contentType": "text/html",
                "value": "".join(f"<p>{escape(paragraph)}</p>" for paragraph in body),
            },
        ],
        "by": "Statwire",
        "slugline": f"{story['dataset']}-{story['place']}-{story['period']}",
        "places": [{"rel": "about", "literal": story["place"]}],
        "subjects": [{"rel": "about", "literal": story["dataset"]}],
        "infoSources": [
            {"name": "Eurostat", "role": "data provider", "literal": source["code"] or "Eurostat"}
        ]
        if source["from_eurostat"]
        else [],
    }
