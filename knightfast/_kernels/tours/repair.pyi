from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.pieces import Move
from ..._core.squares import Shape

@final
class Repair:
    def __init__(
        self,
        free: NDArray[np.uint8],
        links: NDArray[np.uint8],
        moves: tuple[Move, ...],
        shape: Shape,
        stride: int,
        origin: int,
        size: int,
        seed: int,
    ) -> None: ...
    @property
    def numbers(self) -> NDArray[np.int32]: ...
    def begin(
        self,
        pattern: NDArray[np.uint8],
        ends: list[int],
        required: NDArray[np.int64],
        closed: bool,
        sweeps: int,
    ) -> bool: ...
    def finish(self, start: int) -> bool: ...
    def has_few_knots(self) -> bool: ...
    def finish_by_stretches(self, start: int, first: int, last: int) -> bool: ...
