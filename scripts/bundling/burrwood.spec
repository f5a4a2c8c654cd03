"""PyInstaller's recipe. build.py runs it, with a copy of the package first on the import path."""

import sys
from importlib import metadata
from pathlib import Path

import contents
from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import copy_metadata

from burrwood.models.formats.table import PUZZLE_ENDINGS
from burrwood.viewer.screens.thumbnails import program_icon

WORK = Path.cwd()
PACKAGE = WORK / "source" / "burrwood"
VERSION = metadata.version("burrwood")
ICON = str(WORK / "burrwood.png")  # PyInstaller converts it for Windows and macOS.


def windows_version():
    """Return what Explorer shows in the program's properties."""
    from packaging.version import Version
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*Version(VERSION).release, 0, 0, 0)[:4]
    texts = dict.fromkeys(["ProductName", "FileDescription"], "Burrwood")
    texts |= dict.fromkeys(["ProductVersion", "FileVersion"], VERSION)
    english_unicode = info.StringTable("040904B0", [info.StringStruct(*text) for text in texts.items()])
    translation = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([english_unicode]), translation]
    )


program_icon(256).save(ICON)
words = contents.quoted_words(PACKAGE)
analysis = Analysis(
    [str(Path(contents.__file__).with_name("start.py"))],
    datas=[
        (PACKAGE, "burrwood"),
        *((path, "font_source_sans_pro/files") for path in contents.font_files(words)),
        *copy_metadata("burrwood", recursive=True),  # for --version and `doctor`
    ],
    excludes=[*contents.NEVER_USED, *contents.strangers(), *contents.unused_font_modules(words)],
    # numba keeps compiled code only for a module that is a real file, so ours stay files.
    module_collection_mode={"burrwood": "py"},
)
data = [entry for entry in analysis.datas if contents.is_wanted_data(entry[0])]

system_libraries = []
if sys.platform == "linux":
    # The graphics driver needs the player's own C++ and X11 libraries, and ours would hide them. Only those
    # whose names differ between distributions are taken along.
    analysis.exclude_system_libraries(["libffi.*", "libbz2.*"])
    system_libraries = [path for name, path, _kind in analysis.binaries if name.startswith(("libffi.", "libbz2."))]
contents.gather_licences(WORK / "licences", system_libraries)

modules = PYZ(analysis.pure)


def program(name, **options):
    """Return one executable. All of them share the libraries in the folder."""
    return EXE(modules, analysis.scripts, name=name, exclude_binaries=True, upx=False, **options)


if sys.platform == "linux":
    programs = [program("burrwood")]
else:
    # A program without a console cannot serve as a command on Windows, and on macOS the app waits at its
    # start for the files that the Finder sends. So the command line is a second program.
    details = {"icon": ICON, "version": windows_version()} if sys.platform == "win32" else {}
    programs = [
        program("Burrwood", console=False, argv_emulation=True, **details),
        program("burrwood-cli", **details),
    ]
folder = COLLECT(*programs, analysis.binaries, data, name="burrwood", upx=False)

if sys.platform == "darwin":
    licences = [path for path in (WORK / "licences").rglob("*") if path.is_file()]
    puzzle_files = {
        "CFBundleTypeName": "Puzzle",
        "CFBundleTypeExtensions": [ending.lstrip(".") for ending in PUZZLE_ENDINGS],
        "CFBundleTypeRole": "Viewer",
        "LSHandlerRank": "Alternate",  # Most .toml and .xml files are not puzzles.
    }
    BUNDLE(
        folder,
        [(str(path.relative_to(WORK)), str(path), "DATA") for path in licences],
        name="Burrwood.app",
        icon=ICON,
        version=VERSION,
        bundle_identifier="burrwood.Burrwood",
        info_plist={
            "CFBundleVersion": VERSION,
            "CFBundleDocumentTypes": [puzzle_files],
            # PyInstaller might take these three from the command line's program.
            "CFBundleExecutable": "Burrwood",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
        },
    )
