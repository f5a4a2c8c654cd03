"""Every limit on input and search. docs/files.md lists them for users."""

FILE_BYTES = 1_000_000
GRID_SIDE = 32
PIECES = 35  # in a TOML file, which names them 1-9 and A-Z
BURRTOOLS_PIECES = 119
BURRTOOLS_BYTES = 20_000_000  # unpacked
BURRTOOLS_SIDE = 64
MESH_BYTES = 50_000_000
MESH_FACES = 500_000
BOARD_SIDE = 26  # columns a-z
NAME_LENGTH = 80
PICTURE_SIDE = 4096
GIF_PIXELS = 400_000_000  # over all frames, which are held in memory at a byte a pixel
SEARCH_SECONDS = 30.0
PEG_SEARCH_BYTES = 400_000_000  # positions held by one search; the rest of 500 MB is the interpreter's
FREE_SEARCH_BYTES = 250_000_000  # arrangements held by one free-move search
SEARCH_BOXES = 600_000  # sets of positions that one fixed-axis search may hold in memory
