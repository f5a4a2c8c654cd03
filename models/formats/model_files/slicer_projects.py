"""What slicers add to a 3MF file to say that a mesh is not printed as it stands.

- Bambu Studio, OrcaSlicer and their kin give each component a `subtype`, in `model_settings.config`.
- PrusaSlicer and its kin give each range of an object's triangles a type, in `Slic3r_PE_model.config`.
- Cura gives an object its settings as metadata, in the model itself.
"""

import re
from dataclasses import dataclass, field
from enum import Enum, auto

SETTINGS_FILE = re.compile(r"metadata/(model_settings|\w+_model)\.config")
CURA_HELPERS = ("anti_overhang_mesh", "cutting_mesh", "infill_mesh", "support_mesh")


class Role(Enum):
    """What a mesh does in a print."""

    SOLID = auto()
    NEGATIVE = auto()  # It is cut out of the other parts of its object.
    HELPER = auto()  # A modifier, a support or a blocker only changes how the others are printed.


_ROLES = {
    "normal_part": Role.SOLID,
    "ModelPart": Role.SOLID,
    "negative_part": Role.NEGATIVE,
    "NegativeVolume": Role.NEGATIVE,
}


@dataclass
class Volume:
    """A part of an object: a component, or a range of the object's own triangles."""

    role: Role
    object_id: str | None = None
    faces: slice | None = None


@dataclass
class ObjectSettings:
    """What a slicer says of one object."""

    name: str = ""
    volumes: list[Volume] = field(default_factory=list)


class SlicerSettings:
    """The settings of a project by the id of each object. Give `read_element` those of a `SETTINGS_FILE`."""

    def __init__(self) -> None:
        self.objects: dict[str, ObjectSettings] = {}
        self._object = ObjectSettings()

    def read_element(self, tag: str, attributes: dict[str, str]) -> None:
        """Take the start of an XML element. Raises `KeyError` or `ValueError` for a bad attribute."""
        volumes = self._object.volumes
        match tag, attributes.get("key"):
            case "object", _:
                self._object = self.objects[attributes["id"]] = ObjectSettings()
            case "part" | "volume", _:
                role = _ROLES.get(attributes.get("subtype", "normal_part"), Role.HELPER)
                volumes.append(Volume(role, attributes.get("id")))
                if "firstid" in attributes:
                    volumes[-1].faces = slice(int(attributes["firstid"]), int(attributes["lastid"]) + 1)
            case "plate" | "assemble", _:
                self._object = ObjectSettings()
            case "metadata", "name" if not volumes:
                self._object.name = attributes.get("value", "")
            case "metadata", "volume_type" | "part_type" if volumes:
                volumes[-1].role = _ROLES.get(attributes["value"], Role.HELPER)
            case "metadata", "modifier" if volumes and attributes["value"] == "1":
                if volumes[-1].role is Role.SOLID:  # Old versions knew no other type.
                    volumes[-1].role = Role.HELPER
