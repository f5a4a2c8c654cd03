"""Every text that the source passes to the translator."""

import ast
import tomllib

from support import ROOT


def source_texts():
    """Maps each text to its plural, or to None."""
    texts = {}
    for path in sorted([*(ROOT / "models").rglob("*.py"), *(ROOT / "viewer").rglob("*.py")]):
        calls = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
            name = getattr(call.func, "id", None)
            if name in ("_", "_n", "N_") and isinstance(call.args[0], ast.Constant):
                texts[call.args[0].value] = call.args[1].value if name == "_n" else None
    for path in sorted((ROOT / "models" / "catalogue" / "puzzles").glob("*.toml")):
        texts[tomllib.loads(path.read_text("utf-8"))["name"]] = None
    return texts
