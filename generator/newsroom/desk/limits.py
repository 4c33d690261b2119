"""How much the desk takes and keeps. docs/newsroom.md states the same figures."""

from statwire.generator.data.formats.limits import MEGABYTE

UPLOAD_BYTES = 32 * MEGABYTE
UNPACKED_BYTES = 128 * MEGABYTE
# Of any other request. The longest edit, in any script and percent-encoded, is a quarter of it.
BODY_BYTES = MEGABYTE
UPLOADS_KEPT = 16
CONNECTIONS = 512
CELLS_KEPT = 2_000_000
TABLES_KEPT = 40
STORY_BYTES_KEPT = 32 * MEGABYTE
SHORTEST_TOKEN = 16
