"""A kit: everything that is printed for one puzzle, and what its maker needs to know."""

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field
from functools import reduce
from itertools import count
from typing import NamedTuple

from burrwood.engine.interlock.voxels import Voxel, detached
from burrwood.models.geometry.species import Wood, wood_of
from burrwood.models.geometry.watertight import piece_mesh
from burrwood.models.i18n import _, _n
from burrwood.models.printing import numbering
from burrwood.models.printing.cutting.lids import Lid, with_lid
from burrwood.models.printing.cutting.plan import Cut, CutPart, cut_piece
from burrwood.models.printing.engraving import LETTERS, mark_name, mark_number
from burrwood.models.printing.joints import part_solids
from burrwood.models.printing.orientation import TURNS, best_side_down
from burrwood.models.printing.parts import Material, Part, mesh_of, scaled
from burrwood.models.printing.results import ExportResult, JointInfo
from burrwood.models.printing.sizes import Sizes
from burrwood.models.text import listed

Pulse = Callable[[], object]  # is called often during slow work, and may raise to stop it


@dataclass
class Kit:
    """The parts of a puzzle."""

    parts: list[Part] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    joints: list[JointInfo] = field(default_factory=list)
    """The joints in the order in which they are closed."""

    disconnected: list[int] | None = None
    """The pieces whose voxels are not all joined, in a puzzle that is made of voxels."""

    def report(self, result: ExportResult) -> None:
        """Add to `result` what the maker needs to know."""
        result.disconnected = self.disconnected
        result.notes += self.notes
        result.warnings += self.warnings


class MarkedCut(NamedTuple):
    """The cut of one piece, with the mark of each joint."""

    cut: Cut
    marks: list[str]
    needs_supports: bool = False

    def marks_on(self, part: int) -> list[str]:
        """Return the marks that are sunk into a part."""
        joints = zip(self.cut.joints, self.marks, strict=True)
        return [mark for joint, mark in joints if part in (joint.plug, joint.socket)]

    def mark_of(self, lid: Lid) -> str:
        """Return the mark of the joint by which a lid is glued on."""
        joints = zip(self.cut.joints, self.marks, strict=True)
        return next(mark for joint, mark in joints if joint.voxel == lid.socket)


def material_of(wood: Wood) -> Material:
    """Return the material that stands for a wood."""
    return Material(_(wood.name), wood.early)


def uncut_pieces(shapes: Sequence[Set[Voxel]]) -> list[MarkedCut]:
    """Return cuts that leave every piece whole."""
    return [MarkedCut(_whole_cut(voxels), []) for voxels in shapes]


def _whole_cut(voxels: Set[Voxel]) -> Cut:
    """Return the cut that leaves a piece in one part, on the side where it needs the least support."""
    return Cut((CutPart(frozenset(voxels), best_side_down(voxels)),), (), is_fewest=True)


def cut_pieces(shapes: Sequence[Set[Voxel]], lids: Sequence[Lid], pulse: Pulse) -> list[MarkedCut]:
    """Return how each piece is cut so that it needs no supports, and so that it has its `lids`.

    Every joint has a mark of its own. They run in the order of joining, so those of the lids come last.
    """
    cuts = []
    marks = map(mark_name, count())
    for piece, voxels in enumerate(shapes, 1):
        own_lids = [lid for lid in lids if lid.piece == piece]
        opened = frozenset(voxels).difference(*(lid.part.voxels for lid in own_lids))
        found = cut_piece(opened, pulse, opened & {lid.socket for lid in own_lids})
        cut = found if found and len(found.parts) > 1 else _whole_cut(opened)
        own_marks = [next(marks) for _joint in cut.joints]
        cuts.append(MarkedCut(reduce(with_lid, own_lids, cut), own_marks, needs_supports=found is None))
    for lid in lids:
        cuts[lid.piece - 1].marks.append(next(marks))
    return cuts


def piece_kit(cuts: list[MarkedCut], sizes: Sizes, numbers: bool) -> Kit:
    """Return the kit of an interlocking puzzle. Raises `PuzzleError` if its voxels are too small for joints.

    With `numbers`, each piece that has a hidden face bears its number there.
    """
    shapes = [each.cut.voxels for each in cuts]
    if any(each.marks for each in cuts):
        sizes.check_room_for_joints()
    enclosed = numbering.enclosed_cells(shapes) if numbers else {}
    kit = Kit(disconnected=[piece for piece, shape in enumerate(shapes, 1) if detached(shape)])
    unnumbered = []
    for piece, (cut, marks, _needs_supports) in enumerate(cuts, 1):
        face = numbering.hidden_face(cut.parts, enclosed) if numbers else None
        if numbers and face is None:
            unnumbered.append(piece)
        stem = f"piece-{piece:0{len(str(len(shapes)))}}"
        parts = _parts(piece, stem, cut, marks, face, sizes)
        kit.parts += parts
        kit.joints += _joint_infos(cut, marks, parts)
    kit.joints.sort(key=lambda joint: mark_number(joint["mark"]))
    _advise(kit, cuts, unnumbered)
    return kit


def _parts(
    piece: int, stem: str, cut: Cut, marks: list[str], face: numbering.Face | None, sizes: Sizes
) -> list[Part]:
    """Return the parts of one piece, with its number sunk into `face`."""
    if len(cut.parts) == 1 and face is None:
        meshes = [scaled(piece_mesh(cut.parts[0].voxels, sizes.inset), sizes.voxel)]
    else:
        solids = part_solids(cut, marks, sizes.inset)
        if face:
            solids[face.part] -= numbering.number_grooves(piece, face, cut.parts[face.part].down, sizes.inset)
        meshes = [mesh_of(solid.scale((sizes.voxel,) * 3)) for solid in solids]
    material = material_of(wood_of(piece))
    if len(meshes) == 1:
        return [
            Part(_("Piece {piece}", piece=piece), stem, meshes[0], material, piece, TURNS[cut.parts[0].down])
        ]
    return [
        Part(
            _("Part {part}", part=f"{piece}.{index + 1}"),
            f"{stem}-part-{index + 1:0{len(str(len(meshes)))}}",
            mesh,
            material,
            piece,
            TURNS[cut.parts[index].down],
        )
        for index, mesh in enumerate(meshes)
    ]


def _joint_infos(cut: Cut, marks: list[str], parts: list[Part]) -> list[JointInfo]:
    return [
        JointInfo(
            piece=parts[0].piece,
            mark=mark,
            plug=parts[joint.plug].file_stem,
            socket=parts[joint.socket].file_stem,
            moving=[parts[index].file_stem for index in joint.moving],
            onto=[parts[index].file_stem for index in joint.still],
            push=str(joint.push),
            around=list(joint.around),
        )
        for joint, mark in zip(cut.joints, marks, strict=True)
    ]


def _advise(kit: Kit, cuts: list[MarkedCut], unnumbered: list[int]) -> None:
    """Add the notes and the warnings."""

    def named(pieces: list[int]) -> str:
        return listed(list(map(str, pieces)))

    if kit.disconnected:
        kit.warnings.append(
            _n(
                "Piece {pieces} is in several parts, which will not hold together when printed.",
                "Pieces {pieces} are in several parts, which will not hold together when printed.",
                len(kit.disconnected),
                pieces=named(kit.disconnected),
            )
        )
    if uncut := [piece for piece, each in enumerate(cuts, 1) if each.needs_supports]:
        kit.warnings.append(
            _n(
                "No cut was found for piece {pieces}. It is whole, and needs supports.",
                "No cut was found for pieces {pieces}. They are whole, and need supports.",
                len(uncut),
                pieces=named(uncut),
            )
        )
    for joint in kit.joints:
        if joint["around"]:
            kit.warnings.append(
                _(
                    "Do not glue joint {mark} until the PDF booklet says so: it closes piece {piece} round "
                    "others ({others}), and no slide parts them again.",
                    mark=joint["mark"],
                    piece=joint["piece"],
                    others=named(joint["around"]),
                )
            )
    if len(kit.joints) > len(LETTERS):
        kit.notes.append(
            _("Join the parts mark to mark, from A to Z and then on from A2. The PDF booklet shows how.")
        )
    elif kit.joints:
        kit.notes.append(
            _("Join the parts letter to letter, in alphabetical order. The PDF booklet shows how.")
        )
    if unnumbered:
        kit.notes.append(
            _n(
                "Piece {pieces} has no hidden face, so it bears no number.",
                "Pieces {pieces} have no hidden face, so they bear no number.",
                len(unnumbered),
                pieces=named(unnumbered),
            )
        )
