from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Trader:
    def __init__(
        self,
        size: int,
        moves: NDArray[np.int32],
        required: NDArray[np.int32],
        clues: NDArray[np.int32],
        by_gap: NDArray[np.int32],
        jump: int,
        has_colours: bool,
        seed: int,
    ) -> None: ...
    @property
    def work(self) -> int: ...
    def run(self, until: int) -> NDArray[np.int32] | None: ...
