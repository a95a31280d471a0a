"""Has the project's own CMake build make the package."""

import importlib.util
import os
import re
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

ROOT = Path(__file__).resolve().parents[2]


def cmake(*arguments: str | Path) -> None:
    subprocess.run(["cmake", *arguments], check=True)


class CMakeBuild(build_ext):  # type: ignore[misc]
    def run(self) -> None:
        options = [
            "-DCMAKE_BUILD_TYPE=Release",
            "-DUNDERCROFT_SERVER=OFF",
            "-DUNDERCROFT_PYTHON=ON",
            f"-DPython_EXECUTABLE={sys.executable}",
        ]
        # pip brings pybind11 as a Python package. Without that, CMake looks for the system's.
        if (package := importlib.util.find_spec("pybind11")) and package.origin:
            options.append(f"-DCMAKE_PREFIX_PATH={Path(package.origin).parent}")
        cmake("-S", ROOT, "-B", self.build_temp, *options)
        cmake("--build", self.build_temp, "--target", "undercroft_python", "--parallel", str(os.cpu_count()))
        cmake("--install", self.build_temp, "--component", "python", "--strip", "--prefix", self.build_lib)


setup(
    version=re.findall(r"project\(Undercroft VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("undercroft._core", sources=[])],
    cmdclass={"build_ext": CMakeBuild},
    options={"build": {"build_base": str(ROOT / "build/wheel")}},
)
