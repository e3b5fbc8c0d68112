import numpy as np
from numpy.typing import NDArray

from ..._core.geometry import Layout

def links(free: NDArray[np.uint8], steps: list[int], margin: int) -> NDArray[np.uint8]: ...
def targets(layout: Layout, mask: NDArray[np.bool_] | None) -> NDArray[np.int32]: ...
