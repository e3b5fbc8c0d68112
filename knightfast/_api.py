"""The public names."""

from . import graphs, reference, study
from .board import Board
from .errors import BoardTooLargeError, InvalidTourError, NoPathError, NoTourError
from .files import read_board, read_puzzle, read_tour
from .grading import Verdict, verify
from .paths import (
    all_shortest_paths,
    cheapest_path,
    cost_map,
    count_shortest_paths,
    distance,
    distance_map,
    distances,
    shortest_path,
    squares_within,
)
from .paths.maps import plot_map
from .paths.result import ShortestPath
from .paths.terrain import Terrain
from .puzzles import Puzzle, make_puzzle
from .tours import all_tours, count_tours, has_tour, longest_tour, tour
from .tours.longest_result import LongestTour
from .tours.result import Tour

__all__ = [
    "Board",
    "BoardTooLargeError",
    "InvalidTourError",
    "LongestTour",
    "NoPathError",
    "NoTourError",
    "Puzzle",
    "ShortestPath",
    "Terrain",
    "Tour",
    "Verdict",
    "all_shortest_paths",
    "all_tours",
    "cheapest_path",
    "cost_map",
    "count_shortest_paths",
    "count_tours",
    "distance",
    "distance_map",
    "distances",
    "graphs",
    "has_tour",
    "longest_tour",
    "make_puzzle",
    "plot_map",
    "read_board",
    "read_puzzle",
    "read_tour",
    "reference",
    "shortest_path",
    "squares_within",
    "study",
    "tour",
    "verify",
]
