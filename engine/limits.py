"""Every limit on input and search. docs/files.md lists them for users."""

# Our own files
FILE_BYTES = 1_000_000  # a puzzle or the settings
RECORD_BYTES = 8_000_000  # a save
JOURNAL_BYTES = 64_000_000  # a design with its history
DESIGN_VOXELS = 1_300_000  # in all the sets of a design, which then takes less than half a journal
PROGRESS_BYTES = 64_000_000  # the progress file, which is compacted long before this
PIPE_SECONDS = 1.2  # to wait for a pipe that is given as a file
NAME_LENGTH = 80
GRID_SIDE = 32
PIECES = 35  # named 1-9 and A-Z
BOARD_SIDE = 26  # columns a-z

# BurrTools files
BURRTOOLS_BYTES = 20_000_000  # unpacked
XML_TAGS = 1_200_000
XML_ATTRIBUTES = 300_000
XML_DEPTH = 200  # a separation nests once for each piece
BURRTOOLS_SIDE = 64
BURRTOOLS_VOXELS = 600_000  # in all the shapes that are used: room for the largest result and its pieces
BURRTOOLS_PIECES = 119
PROBLEMS = 1000
KINDS_OF_PIECE = 2000
COPIES = 10_000  # the top of a range, which may be far more than could fit
GROUPS = 200
COLOURS = 63  # besides the neutral one
STORED_ASSEMBLIES = 20_000  # later ones are passed over
COMMENT_LENGTH = 20_000
LISTED_SOLUTIONS = 1000  # of one problem: the hardest are kept, and all are counted
PIECE_SETS = 100_000  # whose solutions are counted apart, in a problem with ranges

# Meshes and pictures
MESH_BYTES = 50_000_000
MESH_FACES = 500_000
MODEL_PLACEMENTS = 10_000  # of objects or nodes in a scene
MODEL_VOXELS = 20_000_000  # in a scene of voxel art, which may place one model many times
MESH_VOXELS = 48, 250  # the fewest and the most that a mesh is turned into
VOXEL_MM = 1, 200  # the smallest and the largest of a print
LEAST_JOINTED_VOXEL_MM = 4.0
BED_MM = 20, 2000  # the shortest and the longest side of a printer's bed
TEMPLATE_SHEETS = 36  # of a peg board's drilling template
PICTURE_SIDE = 4096
GIF_PIXELS = 400_000_000  # over all frames, which are held in memory at a byte a pixel

# Searches. What each may hold leaves the rest of 500 MB to the interpreter.
SEARCH_SECONDS = 30.0
OPENING_SECONDS = 2.4  # of counting after a first solution, so that a problem is open within three
DESIGN_SECONDS = 60.0
PATIENT_DESIGN_SECONDS = 600.0  # where the player can cancel, or where only the very puzzle will do
PEG_SEARCH_BYTES = 400_000_000
FREE_SEARCH_BYTES = 250_000_000
TURNING_SIDE = 40  # of the box round a group whose turns are searched
DISASSEMBLY_WORDS = 1 << 25  # for the positions of one assembly: up to 400 MB with their index
DIFFICULTY_POSITIONS = 300_000  # between one piece leaving and the next
SEARCH_BOXES = 600_000  # sets of fixed-axis positions
PLACEMENTS = 250_000  # of pieces in a result shape
PLACEMENT_CELLS = 120_000_000  # placements times cells, which are held at a byte each
TURNED_VOXELS = 270_000  # over all the kinds of piece, as each is held turned every way
