"""Getting a model: from a folder, from the hub's local cache, or by download."""

import hashlib
import logging
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from statwire.variation.cache import Cache
from statwire.variation.scorer import ModelUnavailableError

logger = logging.getLogger("statwire")

_WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")
_PATIENCE_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Loaded:
    tokenizer: Any
    network: Any
    # Neither a fast tokenizer nor a hooked network can serve two threads at once.
    lock: threading.Lock


# Languages share a model, and one that could not be had is not asked for again.
_models: dict[tuple[str, str, str, bool], Loaded] = {}
_failures: dict[str, str] = {}
_loading = threading.RLock()


class Model:
    """A model by name or folder, of which nothing is imported or read until it is needed."""

    def __init__(
        self, name: str, auto_class: str, cache: Cache, *, full_precision: bool = False
    ) -> None:
        self.name = os.path.expanduser(name)  # noqa: PTH111 (a hub name is not a path)
        self._auto_class = auto_class
        self._full_precision = full_precision
        self._cache = cache
        self._revision: str | None = None

    def revision(self) -> str:
        """A folder's fingerprint, or the hub's commit, which stays pinned once it has been used."""
        if self._revision is None:
            folder = Path(self.name)
            self._revision = (
                _fingerprint(folder)
                if folder.is_dir()
                else self._cache.remember(("revision", self.name), str, self._fetch)
            )
        return self._revision

    def load(self) -> Loaded:
        key = (self.name, self.revision(), self._auto_class, self._full_precision)
        with _loading:
            if key not in _models:
                if not Path(self.name).is_dir():
                    self._fetch(self.revision())
                with _one_attempt(self.name):
                    _models[key] = _load(*key)
            return _models[key]

    def _fetch(self, revision: str = "main") -> str:
        with _one_attempt(self.name):
            return _download(self.name, revision)


@contextmanager
def _one_attempt(name: str) -> Iterator[None]:
    with _loading:
        if name in _failures:
            raise ModelUnavailableError(_failures[name])
        try:
            yield
        # The hub's client, its HTTP library and each weight format have errors of their own.
        except Exception as error:
            cause = str(error).strip().partition("\n")[0] or type(error).__name__
            _failures[name] = f"The model {name} could not be loaded ({cause.rstrip('.')})."
            raise ModelUnavailableError(_failures[name]) from error


def _fingerprint(folder: Path) -> str:
    files = [(f.name, f.stat().st_size, f.stat().st_mtime_ns) for f in sorted(folder.iterdir())]
    return hashlib.sha256(repr(files).encode()).hexdigest()[:40]


def _download(name: str, revision: str) -> str:
    """Make sure that the model is on this machine, and return its commit."""
    import huggingface_hub as hub

    for weights in _WEIGHT_FILES:
        path = hub.try_to_load_from_cache(name, weights, revision=revision)
        if isinstance(path, str):
            return Path(path).parent.name
    weights, size = _find_weights(name, revision)
    logger.info("Downloading %s (%.0f MB). This happens once.", name, size / 1e6)
    # The weights come last, so that having them means having everything.
    _transformers().AutoTokenizer.from_pretrained(name, revision=revision)
    hub.hf_hub_download(name, "config.json", revision=revision)
    hub.utils.enable_progress_bars()
    return Path(hub.hf_hub_download(name, weights, revision=revision)).parent.name


def _find_weights(name: str, revision: str) -> tuple[str, int]:
    """The weight file and its size. Unlike a download, this gives up at the first failure."""
    import huggingface_hub as hub
    from huggingface_hub.errors import EntryNotFoundError

    for weights in _WEIGHT_FILES:
        url = hub.hf_hub_url(name, weights, revision=revision)
        try:
            return weights, hub.get_hf_file_metadata(url, timeout=_PATIENCE_SECONDS).size or 0
        except EntryNotFoundError:
            continue
    raise FileNotFoundError(f"it has no {' or '.join(_WEIGHT_FILES)}")


def _transformers() -> Any:
    import transformers

    # Its reports on unused weights would bury the user's own messages.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    return transformers


def _load(name: str, revision: str, auto_class: str, full_precision: bool) -> Loaded:
    import torch

    logger.info("Loading %s. Its answers are kept for next time.", name)
    transformers = _transformers()
    gpu = torch.cuda.is_available()
    # Where bfloat16 is emulated, it is slower than full precision.
    native = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)
    half = torch.cuda.is_bf16_supported(including_emulation=False) if gpu else native()
    dtype = torch.bfloat16 if half and not full_precision else torch.float32
    source = {"revision": revision, "local_files_only": True}
    network, report = getattr(transformers, auto_class).from_pretrained(
        name, dtype=dtype, output_loading_info=True, **source
    )
    # An encoder's pooler is never used here.
    if any(not key.startswith("pooler.") for key in report["missing_keys"]):
        raise ValueError(f"it has no trained weights for {auto_class}")
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, **source)
    return Loaded(tokenizer, network.to("cuda" if gpu else "cpu").eval(), threading.Lock())
