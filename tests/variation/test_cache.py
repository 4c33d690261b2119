from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from statwire.variation.cache import Cache


def squares(cache, numbers=range(60)):
    return [cache.remember(("square", n), str, lambda n=n: f"is {n * n}") for n in numbers]


EXPECTED = [f"is {n * n}" for n in range(60)]


def test_a_value_is_computed_once(tmp_path):
    assert Cache(tmp_path / "c").remember("key", int, lambda: 1) == 1
    assert Cache(tmp_path / "c").remember("key", int, lambda: 2) == 1


def test_writers_with_their_own_connections_lose_nothing(tmp_path):
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(squares, [Cache(tmp_path / "c") for _ in range(6)])) == [EXPECTED] * 6
    cache = Cache(tmp_path / "c")
    assert [cache.remember(("square", n), str, str) for n in range(60)] == EXPECTED


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"not a database" * 100,
        lambda content: content[: len(content) // 2],
        lambda content: content.replace(b"is 49", b"is 50"),
        lambda content: content.replace(b"checksum", b"checkxum"),
    ],
)
def test_a_damaged_file_is_right_at_once_and_is_a_cache_again(tmp_path, damage):
    path = tmp_path / "c"
    squares(Cache(path))
    path.write_bytes(damage(path.read_bytes()))
    assert squares(Cache(path)) == EXPECTED
    assert Cache(path).remember(("square", 7), str, str) == "is 49"


def test_no_changed_byte_gives_a_wrong_value(tmp_path):
    squares(Cache(tmp_path / "sound"))
    sound = (tmp_path / "sound").read_bytes()

    @given(st.integers(0, len(sound) - 1), st.binary(min_size=1, max_size=4))
    def check(at, noise):
        (tmp_path / "c").write_bytes(sound[:at] + noise + sound[at + len(noise) :])
        assert squares(Cache(tmp_path / "c")) == EXPECTED

    check()


def test_a_folder_that_cannot_be_made_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    assert squares(Cache(tmp_path / "file" / "c")) == EXPECTED
