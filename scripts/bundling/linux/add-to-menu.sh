#!/bin/sh
# Put Burrwood in your desktop's menu and under "Open with". Run this again if you move the folder.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
mkdir -p "$share/applications" "$share/mime/packages"

# The folder goes in Path and not in Exec, where many characters would need quoting.
{
    grep -v -e '^#' -e '^Exec=' -e '^Icon=' "$here/burrwood.desktop"
    printf '%s\n' "Path=$here" 'Exec=env ./burrwood %f' "Icon=$here/burrwood.png"
} >"$share/applications/burrwood.desktop"

cat >"$share/mime/packages/burrwood.xml" <<'END'
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-xmpuzzle">
    <comment>BurrTools puzzle</comment>
    <glob pattern="*.xmpuzzle"/>
  </mime-type>
</mime-info>
END

# A desktop that lacks these tools has no list for them to update.
update-mime-database "$share/mime" >/dev/null 2>&1 || true
update-desktop-database "$share/applications" >/dev/null 2>&1 || true
echo "$share/applications/burrwood.desktop"
