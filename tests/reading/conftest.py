import io

import pytest
from openpyxl import Workbook

from statwire.generator.data.formats.tidy import write_tidy
from statwire.generator.data.reading import read_table


@pytest.fixture(scope="session")
def save(tmp_path_factory):
    """Writes text, bytes or {sheet: rows} to a file whose name tells nothing."""
    path = tmp_path_factory.mktemp("reading") / "table"

    def save(content):
        if isinstance(content, dict):
            book = Workbook()
            book.remove(book.active)
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            content = book
        if isinstance(content, Workbook):
            content.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return save


@pytest.fixture(scope="session")
def load(save):
    def load(content):
        is_file = isinstance(content, str | bytes | dict | Workbook)
        return read_table(save(content) if is_file else content)

    return load


@pytest.fixture(scope="session")
def tidy(load):
    """The lines that `statwire read` prints, the header first."""

    def tidy(content):
        output = io.StringIO()
        write_tidy(load(content), output)
        return output.getvalue().splitlines()

    return tidy
