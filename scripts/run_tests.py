"""Run the tests from a clone. Any arguments go to pytest."""

import os
import shutil
import subprocess
import sys

from environment import ROOT, hand_over, prepare

PACKAGES = (ROOT / "tests" / "system-packages.txt").read_text().split()


def install_system_packages() -> None:
    """Only where that needs no password. Elsewhere the window tests skip, and print the line to run."""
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
    install_system_packages()
    os.chdir(ROOT)
    hand_over("-m", "pytest", *sys.argv[1:])
