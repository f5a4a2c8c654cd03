"""The test print, which finds the clearance that suits a printer."""

from manifold3d import CrossSection, Manifold

from burrwood.engine.interlock.voxels import Axis
from burrwood.models.geometry import species
from burrwood.models.geometry.watertight import piece_mesh
from burrwood.models.i18n import _
from burrwood.models.printing.cutting.plan import Cut, CutPart, Joint
from burrwood.models.printing.joints import part_solids
from burrwood.models.printing.kit import Kit, material_of
from burrwood.models.printing.orientation import TURNS
from burrwood.models.printing.parts import Part, mesh_of, scaled
from burrwood.models.printing.sizes import TEST_CLEARANCES, Sizes

# Millimetres.
_KEY_SIDE = 8.0
_SOCKET_PITCH = 12.0
_HEIGHT = 6.0
_FLARE = 0.5

# Two cubes, one on the other, each of which prints with its half of the joint upward.
_SAMPLE = Cut(
    parts=(CutPart(frozenset({(0, 0, 0)}), Axis.MINUS_Z), CutPart(frozenset({(0, 0, 1)}), Axis.PLUS_Z)),
    joints=(Joint(0, 1, (0, 0, 1), Axis.PLUS_Z, moving=(1,), still=(0,), push=Axis.MINUS_Z),),
    is_fewest=False,
)


def gauge_kit(sizes: Sizes, joints: bool) -> Kit:
    """Return a square key, and a bar of sockets that leave it each test clearance on every side.

    With `joints` there are also two cubes that share a joint, made to `sizes`.
    """
    dark = material_of(species.PADAUK)
    pale = material_of(species.MAPLE)
    key = scaled(piece_mesh({(x, 0, 0) for x in range(3)}, 0), _KEY_SIDE)
    advice = _(
        "Try the key in each socket, and take the tightest in which it slides freely. "
        "Each notch beside that socket is 0.1 mm of clearance."
    )
    kit = Kit(
        [Part(_("Gauge"), "gauge", mesh_of(_gauge()), pale, 1), Part(_("Test key"), "key", key, dark, 2)],
        [advice],
    )
    if joints:
        sizes.check_room_for_joints()
        plug, socket = (
            mesh_of(solid.scale((sizes.voxel,) * 3)) for solid in part_solids(_SAMPLE, ["A"], sizes.inset)
        )
        kit.parts.append(Part(_("Test plug"), "plug", plug, dark, 3, TURNS[_SAMPLE.parts[0].down]))
        kit.parts.append(Part(_("Test socket"), "socket", socket, dark, 3, TURNS[_SAMPLE.parts[1].down]))
        kit.notes.append(_("The two cubes should close fully under firm finger pressure."))
    return kit


def _gauge() -> Manifold:
    """Return the bar, with a notch beside each socket for every tenth of a millimetre of its clearance."""
    bar = Manifold.cube((_SOCKET_PITCH * len(TEST_CLEARANCES) + 2, 17, _HEIGHT))
    notch = Manifold.cube((1, 2.2, 2), center=True)
    for index, clearance in enumerate(TEST_CLEARANCES):
        x = 7 + index * _SOCKET_PITCH
        bar -= _socket(_KEY_SIDE + 2 * clearance).translate((x, 10, _HEIGHT / 2))
        notches = round(10 * clearance)
        for place in range(notches):
            bar -= notch.translate((x + 1.8 * (place - (notches - 1) / 2), 2.6, _HEIGHT))
    return bar


def _socket(width: float) -> Manifold:
    """Return a square hole whose mouths flare, so that a squashed first layer does not decide the fit."""
    square = CrossSection.square((width, width), center=True)
    spread = 1 + 3 * _FLARE / width
    mouth = square.extrude(2 * _FLARE, scale_top=(spread, spread)).translate((0, 0, _HEIGHT / 2 - _FLARE))
    return Manifold.cube((width, width, _HEIGHT), center=True) + mouth + mouth.mirror((0, 0, 1))
