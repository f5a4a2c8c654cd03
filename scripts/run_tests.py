"""Run the tests from a clone, on every core. Any arguments go to pytest; `-n 0` runs them in one process."""

import os
import shutil
import subprocess
import sys

from environment import ROOT, compile_source, hand_over, prepare

PACKAGES = (ROOT / "tests" / "system-packages.txt").read_text().split()


def install_system_packages() -> None:
    """Install what the window tests need, if that takes no password. Otherwise those tests skip."""
    if not shutil.which("apt-get"):
        return
    states = subprocess.run(
        ["dpkg-query", "-W", "-f=${db:Status-Status}\n", *PACKAGES], capture_output=True, text=True
    )
    if states.returncode == 0 and set(states.stdout.split()) == {"installed"}:
        return
    sudo = [] if os.geteuid() == 0 else ["sudo", "-n"]
    if sudo and (not shutil.which("sudo") or subprocess.run([*sudo, "true"], capture_output=True).returncode):
        return
    print("Installing the system packages for the window tests:", *PACKAGES, flush=True)
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
    subprocess.call([*apt, "update"])
    subprocess.call([*apt, "install", "-y", "--no-install-recommends", *PACKAGES], stdout=subprocess.DEVNULL)


if __name__ == "__main__":
    prepare("test")
    compile_source()  # Many tests start the program in a process of its own.
    install_system_packages()
    os.chdir(ROOT)
    hand_over("-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal", *sys.argv[1:])
