"""Scoring all of a slot's words in one pass, which reads their sentence once.

The sentence with one mask is the trunk. A word of several subwords adds a short branch for each
of them, which sees the trunk but is seen by nothing else. So no word's score depends on the
others, and a word costs a few positions where it would cost a few sentences.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

# The architectures that take any attention pattern, and whether they count positions on from the
# padding token's.
_SKIPS_PADDING = {"bert": False, "camembert": True, "roberta": True, "xlm-roberta": True}
# Attention's cost grows with the square of this.
_MOST_POSITIONS = 320

Subwords = tuple[int, ...]


class Query(NamedTuple):
    """A masked sentence, and the position whose subword is asked for."""

    ids: Subwords
    position: int


class Frame(NamedTuple):
    """The subwords around a slot."""

    before: Subwords
    after: Subwords
    mask: int

    def query(self, known: Sequence[int], length: int) -> Query:
        """Ask for the next subword of a word of `length`, with the rest of it still hidden."""
        hidden = (self.mask,) * (length - len(known))
        return Query((*self.before, *known, *hidden, *self.after), len(self.before) + len(known))


@dataclass(slots=True)
class Pack:
    """Trunks and branches laid end to end."""

    ids: list[int] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)
    # Which stretches of it see which.
    views: list[tuple[slice, slice]] = field(default_factory=list)
    asked: dict[Query, int] = field(default_factory=dict)

    def add(self, frame: Frame, queries: Sequence[Query]) -> None:
        plain = frame.query((), 1)
        trunk = self._append(plain.ids, 0)
        self.asked[plain] = mask = trunk.start + plain.position
        for query in queries:
            if query not in self.asked:
                # The next subword moves along with the word's end, so the branch has its own.
                end = len(query.ids) - len(frame.after) + 1
                branch = self._append(query.ids[plain.position : end], plain.position)
                self.views += [
                    (branch, slice(trunk.start, mask)),
                    (branch, slice(mask + 2, trunk.stop)),
                ]
                self.asked[query] = branch.start + query.position - plain.position

    def _append(self, ids: Subwords, position: int) -> slice:
        stretch = slice(len(self.ids), len(self.ids) + len(ids))
        self.ids += ids
        self.positions += range(position, position + len(ids))
        self.views.append((stretch, stretch))
        return stretch


def can_pack(network: Any) -> bool:
    return network.config.model_type in _SKIPS_PADDING


def packs(queries: dict[Frame, list[Query]]) -> Iterator[Pack]:
    pack = Pack()
    for frame, own in queries.items():
        if len(pack.ids) > _MOST_POSITIONS:
            yield pack
            pack = Pack()
        pack.add(frame, own)
    if pack.ids:
        yield pack


def read(network: Any, pack: Pack) -> dict[Query, Any]:
    """For each query, the vector that the output layer would compare with every subword."""
    import torch

    size, config = len(pack.ids), network.config
    unseen = torch.full((size, size), torch.finfo(network.dtype).min, dtype=network.dtype)
    for view in pack.views:
        unseen[view] = 0
    first = config.pad_token_id + 1 if _SKIPS_PADDING[config.model_type] else 0
    ids = torch.tensor([pack.ids])
    inputs = {
        "input_ids": ids,
        "token_type_ids": torch.zeros_like(ids),
        "position_ids": torch.tensor([pack.positions]) + first,
        "attention_mask": unseen[None, None],
    }
    vectors = []

    def keep_asked(module: Any, arguments: Any, output: Any) -> Any:
        output.last_hidden_state = output.last_hidden_state[:, list(pack.asked.values())]
        return output

    def intercept(module: Any, arguments: Any) -> Any:
        vectors.extend(arguments[0][0])
        return arguments[0][:, :0]

    with (
        network.base_model.register_forward_hook(keep_asked),
        network.get_output_embeddings().register_forward_pre_hook(intercept),
    ):
        network(**{name: tensor.to(network.device) for name, tensor in inputs.items()})
    return dict(zip(pack.asked, vectors, strict=True))
