from typing import final

import numpy as np
from numpy.typing import NDArray

MOST_SLOTS: int

@final
class Beam:
    def __init__(
        self, steps: NDArray[np.int8], closed: bool, has_start: bool, width: int
    ) -> None: ...
    def run(self) -> NDArray[np.bool_]: ...
