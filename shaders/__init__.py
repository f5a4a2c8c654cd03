"""GLSL 3.30 sources. `#include "name"` is resolved by the viewer."""
