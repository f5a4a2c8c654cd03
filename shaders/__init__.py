"""GLSL 3.30 sources. viewer/gl/gpu.py adds the version line and resolves `#include "name"`.

docs/rendering.md says how the passes fit together.
"""
