import subprocess
import sys

CALLER = """
from burrwood.engine.jit import compiled
from sums.callee import part
from sums.sizes import SIZE

@compiled
def total():
    return part() + SIZE
"""
CALLEE = """
from burrwood.engine.jit import inner

@inner
def part():
    return {}
"""


def test_kept_code_is_used_again_until_anything_in_it_changes(tmp_path):
    def run(part, size):
        (package / "callee.py").write_text(CALLEE.format(part))
        (package / "sizes.py").write_text(f"SIZE = {size}")
        script = "from sums.caller import total; print(total(), bool(total.stats.cache_hits))"
        return subprocess.check_output([sys.executable, "-Bc", script], cwd=tmp_path, text=True).strip()

    package = tmp_path / "sums"
    package.mkdir()
    (package / "caller.py").write_text(CALLER)
    assert [run(1, 10), run(1, 10), run(2, 10), run(2, 20)] == ["11 False", "11 True", "12 False", "22 False"]
