"""Screens, controls and what each input means. Nothing here needs OpenGL."""
