"""Freeze the program with PyInstaller, and pack it as this system's users expect. See scripts/bundle.py."""

import argparse
import compileall
import os
import platform
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from py_compile import PycInvalidationMode

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
WORK = ROOT / "build" / "bundle"
DIST = ROOT / "dist"
PROGRAM = DIST / "burrwood"
PYPROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def copy_package(folder: Path) -> None:
    """Lay the package out in `folder` as pip would. PyInstaller cannot follow an editable installation."""
    shutil.rmtree(folder, ignore_errors=True)
    for package, source in PYPROJECT["tool"]["setuptools"]["package-dir"].items():
        target = folder.joinpath(*package.split("."))
        shutil.copytree(ROOT / source, target, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    # Bytecode that is checked against the source's date would be stale once it is copied.
    unchecked = PycInvalidationMode.UNCHECKED_HASH
    if not compileall.compile_dir(folder, quiet=1, stripdir=folder, invalidation_mode=unchecked):
        sys.exit("The source does not compile.")


def freeze() -> None:
    """Leave the unpacked program in dist/."""
    copy_package(WORK / "source")
    folders = ["--workpath", WORK, "--distpath", DIST]
    run(
        *[sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN", *folders],
        HERE / "burrwood.spec",
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(WORK / "source"), str(HERE)])},
        cwd=WORK,
    )


def pack_for_linux(name: str) -> Path:
    shutil.copytree(HERE / "linux", PROGRAM, dirs_exist_ok=True)
    shutil.copy(WORK / "burrwood.png", PROGRAM)
    shutil.copytree(WORK / "licences", PROGRAM / "licences")
    download = DIST / f"{name}.tar.xz"
    # xz's usual level takes several times as long.
    options = ["--owner=0", "--group=0", "--use-compress-program", "xz -1 --threads=0"]
    run("tar", "--create", *options, "--file", download, "--directory", DIST, PROGRAM.name)
    return download


def pack_for_windows(name: str) -> Path:
    shutil.copytree(WORK / "licences", PROGRAM / "licences")
    return Path(shutil.make_archive(str(DIST / name), "zip", DIST, PROGRAM.name))


def pack_for_macos(name: str) -> Path:
    contents = WORK / "image"
    shutil.rmtree(contents, ignore_errors=True)
    contents.mkdir()
    run("ditto", DIST / "Burrwood.app", contents / "Burrwood.app")  # It keeps the links and the signature.
    (contents / "Applications").symlink_to("/Applications")
    download = DIST / f"{name}.dmg"
    run(
        "hdiutil",
        "create",
        "-ov",
        "-volname",
        "Burrwood",
        "-format",
        "UDZO",
        "-srcfolder",
        contents,
        download,
    )
    return download


def run(*command: object, **options: object) -> None:
    """Run a command, and stop this script if it fails."""
    if status := subprocess.call(list(map(str, command)), **options):
        sys.exit(f"The build failed with status {status}; the cause is above.")


def main() -> None:
    argparse.ArgumentParser(
        "scripts/bundle.py", description="Build this system's download in dist/."
    ).parse_args()
    system, pack = {
        "linux": ("linux", pack_for_linux),
        "win32": ("windows", pack_for_windows),
        "darwin": ("macos", pack_for_macos),
    }[sys.platform]
    print("Freezing and packing, which takes a few minutes...", flush=True)
    freeze()
    download = pack(f"burrwood-{PYPROJECT['project']['version']}-{system}-{platform.machine().lower()}")
    print(f"{download}: {download.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
