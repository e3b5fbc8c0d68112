import numpy as np
from numpy.typing import NDArray

from ..._core.pieces import Layout
from ..._core.stopping import Watch

def links(
    free: NDArray[np.uint8], steps: list[int], margin: int, watch: Watch
) -> NDArray[np.uint8]: ...
def targets(layout: Layout, mask: NDArray[np.bool_] | None, watch: Watch) -> NDArray[np.int32]: ...
