"""A download from scripts/bundle.py, unpacked as a player would. It runs here, in another root or in Wine."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

NOBODY = "65534"
TIMEOUT = 600  # The first search has to wait for the compiler.
# The program gets no other variable of ours, but on Windows, which needs many.
KEPT = ("PATH", "WINEPREFIX", "WINEDEBUG", "WINEDLLOVERRIDES")


class Download:
    """Unpacks `archive` in `folder`. With `root`, a folder above it, the program is shut in there."""

    def __init__(self, archive, folder, root=None):
        self.system = {".xz": "linux", ".zip": "win32", ".dmg": "darwin"}[archive.suffix]
        self.is_under_wine = self.system != sys.platform
        self.place = folder / "Jogos à mão (ação)"
        self.home = folder / "João Conceição"
        self.variables = {"LANG": "C.UTF-8", "LANGUAGE": "en", "PYGLET_AUDIO": "silent"}
        self._root = root
        self.place.mkdir()
        self.home.mkdir()
        folder.chmod(0o755)
        self.home.chmod(0o777)
        if self.system == "darwin":
            subprocess.run(["hdiutil", "attach", "-nobrowse", "-mountpoint", self.place, archive], check=True)
        else:
            shutil.unpack_archive(archive, self.place)
            self._change_modes(lambda mode: mode & ~0o222)
        self.windowed, self.command_line = {
            "linux": ["burrwood/burrwood"] * 2,
            "win32": ["burrwood/Burrwood.exe", "burrwood/burrwood-cli.exe"],
            "darwin": ["Burrwood.app/Contents/MacOS/Burrwood", "Burrwood.app/Contents/MacOS/burrwood-cli"],
        }[self.system]

    def close(self):
        if self.system == "darwin":
            subprocess.run(["hdiutil", "detach", "-force", self.place], check=True)
        else:
            self._change_modes(lambda mode: mode | 0o200)

    def _change_modes(self, change):
        for path in [self.place, *self.place.rglob("*")]:
            path.chmod(change(path.stat().st_mode))

    def files(self):
        return {path for path in self.place.rglob("*") if path.is_file()}

    def inside(self, path):
        """A path as the program sees it."""
        if self.is_under_wine:
            return "Z:" + str(path).replace("/", "\\")
        return str("/" / path.relative_to(self._root) if self._root else path)

    def outside(self, path):
        """The other way round."""
        if self.is_under_wine:
            drive = Path(os.environ["WINEPREFIX"], "dosdevices", path[:2].lower())
            return drive / path[3:].replace("\\", "/")
        return self._root / path.lstrip("/") if self._root else Path(path)

    @contextmanager
    def start(self, program, *arguments, **variables):
        """Gives the process. Its streams are pipes, and it starts in the player's home folder."""
        command = [self.inside(self.place / program), *map(str, arguments)]
        if self.is_under_wine:
            command = ["wine", *command]
        elif self._root:
            walls = [f"--root={self._root}", f"--wd={self.inside(self.home)}", "--mount-proc"]
            command = ["unshare", *walls, "--setuid", NOBODY, "--setgid", NOBODY, *command]
        environment = {name: value for name, value in os.environ.items() if name in KEPT or os.name == "nt"}
        environment |= self.variables
        if not self.is_under_wine:
            environment["HOME"] = self.inside(self.home)
            # Mesa ignores HOME, and with no cache of shaders no start would be warm.
            environment["MESA_SHADER_CACHE_DIR"] = self.inside(self.home / "shaders")
        if self.system == "win32":  # Windows has no variable that moves the usual folder.
            environment["BURRWOOD_HOME"] = self.inside(self.home / "data")
        streams = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
        with subprocess.Popen(
            command, env=environment | variables, cwd=self.home, encoding="utf-8", **streams
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    def run(self, *arguments, typed="", status=0, **variables):
        """Run a command, and return what it prints."""
        with self.start(self.command_line, *arguments, **variables) as process:
            output, errors = process.communicate(typed, TIMEOUT)
        assert process.returncode == status, errors
        assert "Traceback" not in errors
        return output

    def ask(self, *arguments, **options):
        return json.loads(self.run(*arguments, "--json", **options))
