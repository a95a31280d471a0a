"""Runs clang-tidy and the coroutine query on every C++ source of a configured build, or on those named.

Usage: lint_cpp.py BUILD_FOLDER [FILE_OR_FOLDER...]

A clean result is remembered under a hash of all that it depends on, with paths relative to the checkout, so
another clone of the same code is not linted again.
"""

import functools
import hashlib
import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
QUERY = ROOT / ".ci/coroutine-traps.query"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "undercroft/lint"


@dataclass
class Unit:
    source: Path
    command: str
    inputs: list[Path]


def run(*command: str | Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False)


def sources_in(file: Path, build: Path) -> list[Path]:
    """A file of the build's own is a unity file, which includes some of ours, or else it is generated data."""
    if not file.is_relative_to(build):
        return [file]
    text = file.read_text() if file.parent.name == "Unity" else ""
    return [Path(name) for name in re.findall(r'^#include "(.*)"', text, re.MULTILINE)]


def find_units(build: Path, wanted: list[Path]) -> list[Unit]:
    entries = [
        entry
        for entry in json.loads((build / "compile_commands.json").read_text())
        if any(source.is_relative_to(place) for source in sources_in(Path(entry["file"]), build) for place in wanted)
    ]
    with tempfile.NamedTemporaryFile("w", suffix=".json") as database:
        json.dump(entries, database)
        database.flush()
        scan = subprocess.check_output(
            ["clang-scan-deps", "--format=experimental-full", "--compilation-database", database.name]
        )
    scanned = [command for unit in json.loads(scan)["translation-units"] for command in unit["commands"]]
    inputs = {command["input-file"]: [Path(path) for path in command["file-deps"]] for command in scanned}
    return [Unit(Path(entry["file"]), entry["command"], inputs[entry["file"]]) for entry in entries]


@functools.cache
def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes().replace(bytes(ROOT), b"")).hexdigest()


@functools.cache
def tool_version() -> str:
    return run("clang-tidy", "--version").stdout.splitlines()[0]


def cache_entry(unit: Unit) -> Path:
    settings = [folder / ".clang-tidy" for folder in unit.source.parents if (folder / ".clang-tidy").exists()]
    files = sorted({*unit.inputs, *settings, QUERY, Path(__file__).resolve()})
    lines = [tool_version(), unit.command, *sorted(digest(file) for file in files)]
    return CACHE / hashlib.sha256("\n".join(lines).replace(str(ROOT), "").encode()).hexdigest()


def has_coroutines(unit: Unit) -> bool:
    ours = (path for path in unit.inputs if path.is_relative_to(ROOT))
    return any(re.search(r"\bco_(await|yield)\b", path.read_text()) for path in ours)


def lint(build: Path, unit: Unit) -> bool:
    entry = cache_entry(unit)
    if entry.exists():
        return True
    tidy = run("clang-tidy", "--quiet", "-p", build, unit.source)
    faults = tidy.stdout if tidy.returncode != 0 else ""
    if has_coroutines(unit):
        query = run("clang-query", "-f", QUERY, "-p", build, unit.source)
        if query.returncode != 0 or re.search(r"^[1-9]\d* match", query.stdout, re.MULTILINE):
            faults += f"g++ 12 miscompiles these suspensions (see {QUERY.name}):\n{query.stdout}"
    clean = tidy.returncode == 0 and not faults
    print(f"{'ok' if clean else 'FAILED'} {unit.source.relative_to(ROOT)}\n{faults}", end="", flush=True)
    if clean:
        entry.touch()
    return clean


def main() -> int:
    build = Path(sys.argv[1]).resolve()
    units = find_units(build, [Path(name).resolve() for name in sys.argv[2:]] or [ROOT])
    # The largest go first, so that no core waits long for the last.
    units.sort(key=lambda unit: len(unit.inputs), reverse=True)
    CACHE.mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor(int(os.environ.get("JOBS", os.cpu_count() or 1))) as pool:
        results = list(pool.map(functools.partial(lint, build), units))
    print(f"clang-tidy: {sum(results)} of {len(results)} sources are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
