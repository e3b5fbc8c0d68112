"""A* and Warnsdorff's rule in plain Python: for reading, for testing and for comparing.

The package never falls back to them. `shortest_path` and `tour` follow the kernels' ideas, and may
break ties differently. Those in `study` match their kernels square for square.
"""

from . import puzzles, study
from .astar import shortest_path
from .cheapest import cheapest_path
from .warnsdorff import tour

__all__ = ["cheapest_path", "puzzles", "shortest_path", "study", "tour"]
