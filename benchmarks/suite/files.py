"""Writing and reading files. A command runs in this process, so its start-up is not counted."""

import io
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

import knightfast as kf
from knightfast import cli

from .comparison import US, compare

FOLDER = TemporaryDirectory()
CSV = Path(FOLDER.name) / "tour.csv"


def command(*words):
    with redirect_stdout(io.StringIO()):
        assert cli.main(list(map(str, words))) == 0


@compare("files", "Writing 1000×1000 as CSV", ["`np.savetxt`"], quick=1)
def writing(solver):
    if solver == US:
        return lambda: kf.tour(1000).save(CSV)
    return partial(np.savetxt, CSV, kf.tour(1000).grid, fmt="%d", delimiter=",")


@compare("files", "`verify` on that file", ["`np.loadtxt`"], quick=1)
def verifying(solver):
    kf.tour(1000).save(CSV)
    if solver == US:
        return partial(command, "verify", CSV)
    return partial(np.loadtxt, CSV, np.int32, delimiter=",")
