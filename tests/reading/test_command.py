import subprocess
import sys

import pytest
from click.testing import CliRunner

from statwire.generator.cli.main import cli


def run(path):
    return CliRunner().invoke(cli, ["read", str(path)])


@pytest.mark.parametrize(
    ("label", "written"),
    [
        ("=1+1", "'=1+1"),
        ("+A1", "'+A1"),
        ("-A1", "'-A1"),
        ("@SUM(A1)", "'@SUM(A1)"),
        ("a;=1", '"a;=1"'),
        ("-5", "-5"),
    ],
)
def test_labels_stay_text_and_numbers_stay_numbers(save, label, written):
    result = run(save(f'unit,country,2024\n"{label}","{label}",-1.5\n'))
    assert result.stdout == f"unit,geo,period,value,flags\n{written},{written},2024,-1.5,\n"


def test_a_bad_cell_leaves_no_half_table(save):
    result = run(save("unit,geo\\time\t2024 \nA,FI\t1 \nB,FI\tx \n"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "line 3" in result.stderr


def test_a_text_file_needs_no_heavy_library(save):
    script = (
        "import sys; from statwire.generator.data.reading import read_table; "
        "read_table(sys.argv[1]).series(()); "
        "print({'pandas', 'numpy', 'openpyxl', 'babel'} & set(sys.modules))"
    )
    command = [sys.executable, "-P", "-c", script, save("geo\\time\t2024 \nFI\t1 \n")]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "set()\n"
