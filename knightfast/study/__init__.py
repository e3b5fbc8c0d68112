"""The textbook algorithms with nothing added, for lessons and experiments.

They may get stuck, or give a longer path, which is why they live apart from `tour` and
`shortest_path`. docs/study.md has the rules that fix each result.
"""

from .results import Search, Walk
from .searching import astar
from .walking import backtrack, warnsdorff, warnsdorff_lengths

__all__ = ["Search", "Walk", "astar", "backtrack", "warnsdorff", "warnsdorff_lengths"]
