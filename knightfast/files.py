"""Files that users give: boards, clues, puzzles, costs, and tours made by any program."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._core.arrays import copied
from ._core.geometry import Leaps, as_geometry
from ._core.pieces import PieceLike
from ._core.squares import Shape, counted, counting_from
from .board import Board, BoardLike, board_of, geometry_of
from .errors import InvalidTourError, NoPathError
from .formats.claims import Numbered, claim_in
from .formats.clues import Clues, check_shape, clues_in, costs_in
from .formats.diagrams import Diagram, parse_diagram
from .formats.lists import Listed, is_list
from .formats.puzzles import Title, puzzle_in
from .puzzles import Puzzle
from .tours import from_files
from .tours.checking import Numbers, check_grid
from .tours.from_files import Moves
from .tours.question import shape_of
from .tours.result import Tour

PathLike: TypeAlias = str | os.PathLike[str]

_OBJECT = re.compile(r'\s*+\{(?!\s*+[-\d{])|[^{]{0,999}\{\s*+"format_version"')  # not C's braces
_NOT_UTF8 = (
    'it is not UTF-8 text; save it as UTF-8 ("CSV UTF-8" in Excel, '
    '"| Out-File -Encoding utf8" in PowerShell)'
)
_PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff")
_NOT_TEXT = dict.fromkeys(
    [*_PICTURES, ".pdf"], "it is a picture, which is not read here; save text or a .npy array"
) | dict.fromkeys([".xlsx", ".xls", ".ods"], "it is a workbook, which is not read; save it as CSV")


def name_of(path: PathLike) -> str:
    return "standard input" if path == "-" else os.fspath(path)


@contextmanager
def blaming(path: PathLike) -> Iterator[None]:
    """Put the file's name on any complaint about what it holds."""
    name = name_of(path)
    try:
        yield
    except InvalidTourError as error:
        raise InvalidTourError(f"{name}: {error}", step=error.step) from None
    except NoPathError as error:
        raise NoPathError(f"{name}: {error}") from None
    except UnicodeDecodeError:
        raise ValueError(f"{name}: {_NOT_TEXT.get(Path(name).suffix.lower(), _NOT_UTF8)}") from None
    except (ValueError, TypeError, RecursionError) as error:
        raise ValueError(f"{name}: {error}") from None


def open_text(path: PathLike) -> TextIO:
    """A file, or standard input for "-"."""
    return open(0 if path == "-" else os.fspath(path), encoding="utf-8-sig", closefd=path != "-")


def _text(path: PathLike) -> str:
    with open_text(path) as file:
        text = file.read()
    if "\0" in text:  # as UTF-16 without a BOM has
        raise UnicodeDecodeError("utf-8", b"\0", 0, 1, "not text")
    return text


def _is_npy(path: PathLike) -> bool:
    return Path(path).suffix.lower() == ".npy"


def _mapped(path: PathLike) -> NDArray[Any]:
    """A mapping never unpickles, and allocates nothing on the word of the file's header.

    It must not outlive the reading, since Windows cannot replace a file that is mapped.
    """
    try:
        return np.asarray(np.lib.format.open_memmap(path, mode="r"))
    except OSError as error:
        if error.filename:
            raise
        # Asked to map past the end of a file, Windows says that it lacks the memory.
        raise ValueError("it is not a NumPy array of numbers, or is cut short") from None
    except Exception as error:  # a bad header can fail NumPy's parser in any way
        raise ValueError(f"it is not a NumPy array of numbers, or is cut short ({error})") from None


def is_picture(path: PathLike) -> bool:
    return Path(path).suffix.lower() in _PICTURES


def _light_pixels(path: PathLike) -> NDArray[np.bool_]:
    """Where a picture is nearer white than black, once it is laid on white."""
    try:
        from PIL import Image, ImageOps
    except ImportError as error:
        raise ImportError("a picture needs Pillow: install it (pip install pillow)") from error
    try:
        with Image.open(path) as image:
            upright = ImageOps.exif_transpose(image) or image
            if upright.mode.startswith("I"):  # 16 bits of grey, which converting would clip
                return np.asarray(upright) >= 2**15
            white = Image.new("RGBA", upright.size, "white")
            laid = Image.alpha_composite(white, upright.convert("RGBA"))
    except (Image.DecompressionBombError, SyntaxError, OSError) as error:
        if isinstance(error, OSError) and error.errno:
            raise
        raise ValueError(f"it cannot be read as a picture: {error}") from None
    return np.asarray(laid.convert("L")) > 127


def first_number(path: PathLike) -> int:
    """What a file's moves count from: JSON and NumPy files are always from 0."""
    return 0 if Path(path).suffix.lower() in (".json", ".npy") else counted(0)


def read_marked_board(path: PathLike, mover: Leaps) -> tuple[Board, Diagram]:
    with blaming(path):
        if is_picture(path):
            drawn = Diagram(_light_pixels(path))
            if drawn.blocked.all():
                raise ValueError("it has no free square, since no pixel is nearer black than white")
        else:
            drawn = Diagram(_mapped(path)) if _is_npy(path) else parse_diagram(_text(path))
        board = Board.from_mask(drawn.blocked, piece=mover.piece.label, wrap=mover.wrap)
        return board, drawn._replace(blocked=board.blocked)


def read_board(path: PathLike, *, piece: PieceLike = "knight", wrap: str | None = None) -> Board:
    """A board drawn in a text file, with `.` for free and `#` for blocked, or the like.

    In a picture, such as a PNG file, each pixel is a square, and the dark ones are free.
    """
    return read_marked_board(path, as_geometry(None, piece, wrap))[0]


def _array(path: PathLike, shape: Shape) -> NDArray[Any]:
    check_shape(array := _mapped(path), shape)
    return copied(array, array.dtype)


def read_clues(path: PathLike, board: Leaps, first: int | None) -> Clues:
    """`first` is what the user says that a text file counts from."""
    with blaming(path):
        if _is_npy(path):
            return Clues(_array(path, shape_of(board)), board.blocked)
        is_json = Path(path).suffix.lower() == ".json"
        return clues_in(_text(path), board.blocked, 0 if is_json else first)


def read_titled_puzzle(
    path: PathLike, piece: "PieceLike | None", wrap: str | None
) -> tuple[Puzzle, Title]:
    Moves(piece, wrap).settled()  # so that the file is not blamed for those
    with counting_from(1), blaming(path):
        (clues, holes), title = puzzle_in(_text(path))
        if piece is None:
            piece = title.piece or "knight"
        board = Board.from_mask(holes, piece=piece, wrap=wrap or title.wrap)
        return Puzzle(board, clues), title


def read_puzzle(
    path: PathLike, *, piece: "PieceLike | None" = None, wrap: str | None = None
) -> Puzzle:
    """A puzzle as it is printed: numbers from 1, `#` for a hole, and `.`, `_` or 0 for an unknown.

    A `piece` or a `wrap` that is left out is the one in the title line that we write, or else the
    knight's on a plain board.
    """
    return read_titled_puzzle(path, piece, wrap)[0]


def read_costs(path: PathLike, shape: Shape) -> NDArray[Any]:
    with blaming(path):
        return _array(path, shape) if _is_npy(path) else costs_in(_text(path), shape)


def claim_of(path: PathLike, moves: Moves, board: Leaps | None) -> Tour | Listed | Numbered:
    """A tour in our own JSON, which is checked; or what any other file says, which is not."""
    shape = shape_of(board) if board else None
    if _is_npy(path):
        array = _mapped(path)
        return Listed(array) if is_list(array, shape) else Numbered(array)
    text = _text(path)
    if _OBJECT.match(text):
        from .formats import documents  # only here, to keep msgspec out of start-up

        document = documents.parse_document(text)
        if (inner := documents.only_list(document)) is None:
            stored = documents.stored_tour(document)
            del text, document  # the text is the largest thing held
            return from_files.from_stored(stored, moves, board)
        text = inner
    return claim_in(text, moves.settled(), board)


def read_tour(
    path: PathLike,
    *,
    piece: "PieceLike | None" = None,
    board: BoardLike = None,
    wrap: str | None = None,
) -> Tour:
    """A checked tour from a grid or a list of squares, in text, JSON or .npy.

    `board` is what it must cover. With no `piece`, or no `wrap`, it is that of a `Board`, or the
    one that a JSON file names, or the knight. Raises `InvalidTourError` if the tour is wrong, and a
    plain `ValueError` if the layout is not understood. With no board, any cell that has no number
    is a hole; to grade a file, use `verify`.
    """
    geometry = None if board is None else geometry_of(board)
    moves = Moves(piece, wrap)
    if isinstance(board, Board):
        moves = Moves(board.piece if piece is None else piece, wrap or board.wrap, is_flat=True)
    mover = moves.settled()
    with blaming(path):
        found = claim_of(path, moves, geometry)
        if isinstance(found, Listed):
            rows, cols = shape_of(geometry) if geometry else (0, 0)
            return from_files.from_list(found, mover, geometry, needs_order=rows == cols)
        if isinstance(found, Tour):
            return found
        cells, spare = found.numbers, None
        if _is_npy(path) and cells.dtype == np.int32 and cells.flags.c_contiguous:
            cells = spare = np.load(path)  # a copy of the mapping would bring all of that in too
        numbers = from_files.with_holes(Numbers(cells), mover, geometry, from_one=False)
        geometry, source = check_grid(numbers, mover, spare)
        return Tour(board_of(geometry), source)
