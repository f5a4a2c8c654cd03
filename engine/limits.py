"""Every limit on input and search. docs/files.md lists them for users."""

FILE_BYTES = 1_000_000
GRID_SIDE = 32
PIECES = 35  # 1-9 and A-Z
BOARD_SIDE = 26  # columns a-z
NAME_LENGTH = 80
PICTURE_SIDE = 4096
GIF_PIXELS = 400_000_000  # over all frames, which are held in memory at a byte a pixel
SEARCH_SECONDS = 30.0
PEG_SEARCH_BYTES = 400_000_000  # positions held by one search; the rest of 500 MB is the interpreter's
SEARCH_BOXES = 600_000  # sets of positions that one fixed-axis search may hold in memory
