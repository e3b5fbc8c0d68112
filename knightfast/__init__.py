"""Shortest knight paths and knight's tours, on compiled kernels."""

from typing import TYPE_CHECKING

__version__ = "0.4.0"

if TYPE_CHECKING:
    from ._api import *  # noqa: F403
else:
    # The names load on first use, so that the command can hear Ctrl-C before NumPy is imported.

    def __getattr__(name):
        from importlib import import_module

        api = import_module("._api", __name__)
        globals().update({x: getattr(api, x) for x in api.__all__}, __all__=api.__all__)
        globals().pop("__getattr__", None)  # while it is there, every other name is slower to get
        if name not in globals():
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals()[name]

    def __dir__():
        hasattr(__import__(__name__), "__all__")
        return list(globals())
