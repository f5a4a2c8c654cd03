"""A reader for each format of 3D model, from bytes to a record of `contents.py`."""
