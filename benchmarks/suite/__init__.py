"""Every comparison, by the name of its work. The suite uses only what earlier releases had, or
fails inside a comparison's function, so that `benchmarks.compare` can run it on any commit.
"""

from . import files, paths, small, tours  # noqa: F401
from .comparison import COMPARISONS, US

__all__ = ["COMPARISONS", "US"]
