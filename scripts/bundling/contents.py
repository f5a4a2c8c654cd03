"""What the bundle holds and leaves out, worked out from the package and its metadata."""

import re
import shutil
import sys
import sysconfig
from importlib import metadata
from pathlib import Path, PurePath

import font_source_sans_pro
import pymupdf_fonts
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from burrwood.models.i18n import languages

# Parts of Python and of our libraries that something could import, and that Burrwood never does.
NEVER_USED = [
    *["ssl", "_ssl", "_hashlib", "readline", "curses", "sqlite3", "tkinter", "pydoc_data"],
    *["PIL.AvifImagePlugin", "PIL._avif", "PIL.ImageCms", "PIL.ImageTk", "PIL._imagingtk"],
    *["numba.np.ufunc.omppool", "numba.np.ufunc.tbbpool", "numba.tests", "numpy.f2py"],
]
_LICENCE = re.compile(r"(licen[cs]e|copying|notice|authors)(?!.*\.pyc?$)", re.IGNORECASE)


def needed_distributions(name: str = "burrwood") -> set[str]:
    """Return the names of a distribution and of all that it requires on this system."""
    needed = {canonicalize_name(name)}
    for requirement in map(Requirement, metadata.requires(name) or []):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            needed |= needed_distributions(requirement.name)
    return needed


def strangers() -> list[str]:
    """Return the installed modules that we do not require, such as test tools. A library may import them."""
    needed = needed_distributions()
    return [
        module
        for module, owners in metadata.packages_distributions().items()
        if module.isidentifier() and needed.isdisjoint(map(canonicalize_name, owners))
        if module not in sys.stdlib_module_names and not module.startswith("_")
    ]


def quoted_words(package: Path) -> set[str]:
    """Return each word that stands alone in quotes in our source. That is how it names a font."""
    sources = (path.read_text("utf-8") for path in package.rglob("*.py"))
    return {word for source in sources for word in re.findall(r'"(\w+)"', source)}


def unused_font_modules(words: set[str]) -> list[str]:
    """Return the modules of pymupdf_fonts, which has one for each font, that none of `words` asks for."""
    for name in words & pymupdf_fonts.fontbuffers.keys():
        pymupdf_fonts.myfont(name)
    paths = Path(pymupdf_fonts.__file__).parent.glob("[!_]*.py")
    return [module for path in paths if (module := f"pymupdf_fonts.{path.stem}") not in sys.modules]


def font_files(words: set[str]) -> list[str]:
    """Return the files of the Source Sans fonts that `words` name."""
    tables = (font_source_sans_pro.font_files_otf, font_source_sans_pro.font_files_ttf)
    return [path for table in tables for name, path in table.items() if name in words]


def is_wanted_data(destination: str) -> bool:
    """Return False for the locales of languages that we lack, and for records of the builder's folders."""
    path = PurePath(destination)
    if path.parent.name == "locale-data":
        tags = [tag.replace("-", "_") for tag in languages()]
        return path.stem in {"root", *tags, *(tag.partition("_")[0] for tag in tags)}
    return not path.parts[0].endswith(".dist-info") or path.name == "METADATA"


def gather_licences(folder: Path, system_libraries: list[str]) -> None:
    """Fill `folder` with a folder of licences for each thing in the bundle. Stop if one has none."""
    found = {"python": _licences_in(sysconfig.get_path("stdlib")) or _licences_in(sys.base_prefix)}
    for name in [*needed_distributions(), "pyinstaller"]:  # The program is started by PyInstaller's loader.
        files = [file for file in metadata.files(name) or [] if _LICENCE.match(file.name)]
        found[f"{name}-{metadata.version(name)}"] = {str(file): Path(file.locate()) for file in files}
    for library in system_libraries:
        found[Path(library).name] = _system_licences(library)
    shutil.rmtree(folder, ignore_errors=True)
    for name, files in found.items():
        if not files:
            sys.exit(f"No licence was found for {name}.")
        for inner_path, file in files.items():
            target = folder / name / re.sub(r"^.*\.dist-info/(licenses/)?", "", inner_path)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, target)


def _licences_in(folder: str) -> dict[str, Path]:
    return {path.name: path for path in Path(folder).glob("LICENSE*")}


def _system_licences(library: str) -> dict[str, Path]:
    """Return the licences of one of Linux's own libraries, wherever the big distributions keep them."""
    stem = Path(library).name.partition(".")[0]
    names = {stem, stem.replace("libbz2", "bzip2")}
    places = [f"doc/{stem}*/copyright", *(f"licenses/{name}*/*" for name in names)]
    return {path.name: path for place in places for path in Path("/usr/share").glob(place)}
