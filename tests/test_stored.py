"""What users stored with a released version must load, whole, as the same thing."""

import io
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

import knightfast as kf
from knightfast import pickling
from knightfast.tours.construct import blocks

from . import checker, released
from .strategies import sweep

DATA = Path(__file__).parent / "data"
FIRST = json.loads((DATA / "571fc22.json").read_text("utf-8"))
LATER = "3540d52", "d9bbd93"
QUICK = {"random 0", "6x6", "7x7"}


class AnyNumPy(pickle.Unpickler):
    """The files hold NumPy 2's arrays, whose module NumPy 1 knows by another name."""

    def find_class(self, module, name):
        is_old = np.__version__.startswith("1.")
        return super().find_class(module.replace("numpy._", "numpy.") if is_old else module, name)


def loaded(release, protocol):
    return AnyNumPy(
        io.BytesIO((DATA / f"{release}-protocol-{protocol}.pickle").read_bytes())
    ).load()


@pytest.mark.parametrize("protocol", [2, 5])
@pytest.mark.parametrize(
    ("release", "describe"),
    [("571fc22", released.described), *[(x, released.fully_described) for x in LATER]],
)
def test_released_pickles_load_as_the_same_things(release, describe, protocol):
    expected = json.loads((DATA / f"{release}.json").read_text("utf-8"))["pickles"]
    things = loaded(release, protocol)
    for copy in things, pickle.loads(pickle.dumps(things)):
        assert {name: describe(thing) for name, thing in copy.items()} == expected


@pytest.mark.parametrize(
    "path",
    [path for release in LATER for path in sorted((DATA / release).iterdir())],
    ids=lambda path: f"{path.parent.name}-{path.name}",
)
def test_released_files_open_and_are_written_alike(path, tmp_path):
    (thing,) = [
        x
        for name, x in loaded(path.parent.name, 2).items()
        if released.file_stem(name) == path.stem
    ]
    if isinstance(thing, kf.Tour):
        assert kf.read_tour(path) == thing
    thing.save(tmp_path / path.name)
    assert (tmp_path / path.name).read_bytes() == path.read_bytes()


def test_a_pickle_from_a_later_release_is_refused(monkeypatch):
    things = [kf.Board(8), kf.shortest_path(8, "a1", "b3"), kf.tour(20), kf.tour(8, seed=1)]
    with monkeypatch.context() as patch:
        patch.setattr(pickling, "VERSION", pickling.VERSION + 1)
        saved = [pickle.dumps(thing) for thing in [*things, things[2].lazy_grid]]
    for data in saved:
        with pytest.raises(ValueError, match="newer knightfast"):
            pickle.loads(data)


@pytest.mark.parametrize("name", sweep(FIRST["tours"], QUICK))
def test_the_construction_gives_the_released_tours(name):
    def grids(questions, argument):
        for shape, options in questions(argument):
            tour = kf.tour(shape, method="construct", **options)
            checker.check_tour(tour, **options)
            yield tour.grid

    assert released.digest(grids(*released.SWEEPS[name])) == FIRST["tours"][name]


@pytest.mark.parametrize("name", sweep(FIRST["blocks"], QUICK))
def test_the_blocks_are_the_released_ones(name):
    def paths(shape):
        for start, end, sides in released.crossings(shape):
            path = blocks.crossing(shape, start, end, sides)
            assert (path[0], path[-1], len(set(path))) == (start, end, shape[0] * shape[1])
            yield path

    assert released.digest(paths(tuple(map(int, name.split("x"))))) == FIRST["blocks"][name]
