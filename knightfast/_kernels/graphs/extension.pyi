from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Extender:
    def __init__(
        self,
        size: int,
        moves: NDArray[np.int32],
        required: NDArray[np.int32],
        clues: list[tuple[int, int]],
        image: NDArray[np.int32] | None,
        closed: bool,
    ) -> None: ...
    @property
    def total(self) -> int: ...
    @property
    def work(self) -> int: ...
    def run(self, until: int, wanted: int) -> bool | None: ...
    def tour(self) -> NDArray[np.int32]: ...
