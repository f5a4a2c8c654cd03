"""The PDF booklet: instructions and plans, drawn as vectors with reportlab and without OpenGL."""
