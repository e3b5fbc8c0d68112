from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Longest:
    def __init__(
        self,
        links: NDArray[np.uint8],
        dark: NDArray[np.uint8],
        used: memoryview,
        room: memoryview,
        steps: list[int],
        size: int,
        start: int,
        closed: bool,
        seed: int,
    ) -> None: ...
    @property
    def best(self) -> int: ...
    @property
    def spent(self) -> int: ...
    def run(self, bound: int, effort: int, scarce: int, afresh: bool) -> None: ...
    def numbers(self) -> NDArray[np.int32]: ...
