"""Puzzles that people can solve: making them, grading them and printing them."""

from .making import make_puzzle
from .puzzle import Puzzle

__all__ = ["Puzzle", "make_puzzle"]
