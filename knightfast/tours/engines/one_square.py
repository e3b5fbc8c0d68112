"""The tour of one square, which no other engine need take."""

import numpy as np

from ..job import BoardJob
from ..question import shape_of
from ..stored import Stored


def search(job: BoardJob) -> Stored:
    geometry = job.question.geometry
    return Stored.from_order(shape_of(geometry), np.array([next(geometry.free_squares())]))
