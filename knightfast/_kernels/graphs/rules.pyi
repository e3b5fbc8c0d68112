from typing import Literal, final

import numpy as np
from numpy.typing import NDArray

@final
class Rules:
    def __init__(
        self,
        size: int,
        moves: NDArray[np.int32],
        clues: NDArray[np.int32],
        level: int,
        closed: bool = False,
    ) -> None: ...
    def finish(self) -> NDArray[np.int32] | None: ...
    def needed(self, solution: NDArray[np.int32], seed: int) -> NDArray[np.bool_]: ...
    def search(self, budget: int) -> NDArray[np.int32] | Literal[False] | None: ...
