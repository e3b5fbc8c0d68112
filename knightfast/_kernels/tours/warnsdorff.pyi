from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.pieces import Move
from ..._core.squares import Shape, Square

@final
class Walker:
    def __init__(
        self,
        shape: Shape,
        mask: NDArray[np.bool_] | None,
        moves: tuple[Move, ...],
        size: int,
    ) -> None: ...
    def repair(self, start: Square, target: Square | None, noise: int, stir: bool) -> bool: ...
    def backtrack(
        self, start: Square, target: Square | None, noise: int, budget: int
    ) -> bool | None: ...
    def walk(self, start: Square, closed: bool) -> NDArray[np.int32] | None: ...
    def finish(self) -> NDArray[np.int32]: ...
