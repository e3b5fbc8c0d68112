"""Compile the kernels. The package's metadata is in pyproject.toml.

KNIGHTFAST_BOUNDSCHECK=1 builds kernels that check every array index, and assert their invariants.

Each build is made afresh, since a file's date does not show a new Cython or other compiler flags.
To rebuild quickly, use ccache, which does notice them.
"""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("KNIGHTFAST_BOUNDSCHECK") == "1"
# Free-threaded Python cannot load abi3. From 3.15 it has its own stable ABI (abi3t, PEP 803), but
# one build for each version serves 3.14 too.
STABLE_ABI = not sysconfig.get_config_var("Py_GIL_DISABLED")
SHARED = "knightfast._kernels._cython"  # Cython's support code, compiled once for all the kernels
BUILD = "build/checked" if CHECKED else "build/fast"


class BuildKernels(build_ext):
    def build_extensions(self) -> None:
        # Setting CFLAGS drops Python's own optimisation flag, so it is given here. A multiply and
        # an add must not be fused, since that rounds differently, and so breaks ties differently.
        is_msvc = self.compiler.compiler_type == "msvc"
        others = ["-O3", "-g0", "-ffp-contract=off", "-Wno-unused-variable"]  # left by assertions
        flags = ["/O2", "/fp:precise"] if is_msvc else others
        for extension in self.extensions:
            extension.extra_compile_args = flags
        super().build_extensions()

    def run(self) -> None:
        super().run()
        # In a checkout, knightfast/ hides the installed package, so it needs the kernels too.
        self.copy_extensions_to_source()


def extension(name: str, source: str) -> Extension:
    macros = [("Py_LIMITED_API", "0x030B0000")] if STABLE_ABI else []
    macros += [] if CHECKED else [("CYTHON_WITHOUT_ASSERTIONS", "1")]
    return Extension(name, [source], define_macros=macros, py_limited_api=STABLE_ABI)


kernels = [
    extension(f"knightfast._kernels.{source.parent.name}.{source.stem}", source.as_posix())
    for source in sorted(Path("src_pyx").glob("*/*.pyx"))
]
if not kernels:
    raise SystemExit("src_pyx/ has no kernels: this source tree is incomplete")

setup(
    ext_modules=cythonize(
        [extension(SHARED, "src_pyx/_cython.c"), *kernels],
        shared_utility_qualified_name=SHARED,
        build_dir=BUILD,
        force=True,
        include_path=["src_pyx"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
            "auto_pickle": False,
            "autotestdict": False,
            "freethreading_compatible": True,
        },
    ),
    cmdclass={"build_ext": BuildKernels},
    options={
        "build": {"build_base": BUILD},
        "build_ext": {"parallel": os.cpu_count(), "force": True},
        "bdist_wheel": {"py_limited_api": "cp311"} if STABLE_ABI else {},
    },
)
