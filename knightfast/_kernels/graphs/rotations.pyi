from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Rotator:
    def __init__(
        self, size: int, moves: NDArray[np.int32], required: NDArray[np.int32]
    ) -> None: ...
    @property
    def work(self) -> int: ...
    def walk(
        self,
        start: int,
        tail: NDArray[np.int32],
        closed: bool,
        ties: NDArray[np.float64],
        is_two_coloured: bool,
        seed: int,
        stirs: int,
    ) -> NDArray[np.int32] | None: ...
