from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Loops:
    def __init__(
        self,
        free: NDArray[np.uint8],
        links: NDArray[np.uint8],
        dark: NDArray[np.uint8],
        steps: list[int],
        stride: int,
        size: int,
        ends: list[int],
        required: NDArray[np.int64],
        closed: bool,
        seed: int,
    ) -> None: ...
    @property
    def used(self) -> memoryview: ...
    @property
    def room(self) -> memoryview: ...
    @property
    def work(self) -> int: ...
    @property
    def stuck(self) -> list[int]: ...
    def match(self, until: int = ...) -> bool | None: ...
    def merge(self, rounds: int, until: int = ...) -> bool: ...
    def numbers(self, start: int) -> NDArray[np.int32]: ...
