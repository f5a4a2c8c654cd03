"""Selecting and marking interlocking pieces. Each set of rules says how they move."""

import math
from abc import abstractmethod
from collections.abc import Collection
from functools import partial
from typing import Any

import numpy as np

from burrwood.engine.interlock.fixed.rules import FixedAxes
from burrwood.engine.interlock.free.rules import FreeMoves
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.search import Solution
from burrwood.models.i18n import _
from burrwood.models.kinds.modes import ASSEMBLE, STANDARD
from burrwood.models.kinds.registry import solver_for
from burrwood.viewer.kinds.interlock.buttons import arrow_end_buttons, insert_button
from burrwood.viewer.kinds.interlock.chips import Chip, chip_panel
from burrwood.viewer.kinds.interlock.inspector import Inspector
from burrwood.viewer.kinds.interlock.presenter import PiecePresenter
from burrwood.viewer.play.context import PlayContext
from burrwood.viewer.play.controller import Controller
from burrwood.viewer.play.events import Selected
from burrwood.viewer.primitives import Rect
from burrwood.viewer.scene import marks
from burrwood.viewer.scene.camera import View
from burrwood.viewer.scene.picking import Hit
from burrwood.viewer.scene.scene import Array, unit
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.canvas import Action, Canvas
from burrwood.viewer.ui.widgets import Button, Message, Tag


class PieceController(Controller):
    def __init__(self, context: PlayContext) -> None:
        super().__init__(context)
        assert isinstance(context.session.rules, FixedAxes | FreeMoves) and isinstance(
            context.presenter, PiecePresenter
        )
        self._rules: FixedAxes | FreeMoves = context.session.rules
        self._presenter: PiecePresenter = context.presenter
        self._count = len(self._rules.shapes)
        self.selected: int | None = None
        self._hovered: int | None = None
        self.is_holding = False
        self._inspector = Inspector(context, context.presenter, lambda: self.select(self.selected or 1))
        self._assembly: Solution[Any] | None = None
        if not self._rules.assembling:
            other = self._rules.other_way()
            context.background.ask(
                lambda budget: solver_for(other).solve(other.start, budget),
                lambda solution: setattr(self, "_assembly", solution),
                seconds=5,
            )

    def commands(self) -> dict[str, Action]:
        commands: dict[str, Action] = {
            f"piece {n}": partial(self.select, n) for n in range(1, self._count + 1)
        }
        piece = self.selected or 0
        moves: dict[str, Action] = {
            "step +": partial(self._slide, 1, far=False),
            "step -": partial(self._slide, -1, far=False),
            "extract +": partial(self._slide, 1, far=True),
            "extract -": partial(self._slide, -1, far=True),
            "insert": self._insert,
        }
        if not piece:
            moves = dict.fromkeys(
                moves, lambda: self.context.say(_("Select a piece first: click it, or press its number."))
            )
        commands |= moves
        commands |= {
            "next piece": partial(self.select, piece % self._count + 1),
            "previous piece": partial(self.select, (piece - 2) % self._count + 1 if piece else self._count),
            "cancel": self._cancel,
            "assembly": self._switch,
        }
        return commands | self._inspector.commands()

    def select(self, piece: int | None) -> None:
        self.selected = piece
        self.context.meet(None)
        if piece:
            self.context.events.emit(Selected())
            self._inspector.attend_to(piece)

    def point_out(self, move: Any) -> None:
        self._inspector.leave_alone()
        self.select(self._movers(move)[0])

    def hover(self, hit: Hit | None) -> bool:
        self._hovered = self._presenter.shown[hit.batch] if hit else None
        return hit is not None

    def click(self, hit: Hit | None) -> None:
        if hit and hit.way:
            self._slide(hit.way, far=False)
        elif hit or not self._presenter.inspection.alone:
            self.select(self._presenter.shown[hit.batch] if hit else None)

    def buttons(self) -> list[Button]:
        return []

    def handle_buttons(self, way: int) -> list[Button]:
        if not self.selected:
            return []
        home = self._belongs(self.selected)
        leads_home = home is not None and np.allclose(unit(home), way * self._axis(self.selected))
        return arrow_end_buttons(self.commands(), way, leads_home)

    def mode_buttons(self) -> list[Button]:
        commands = self.commands()
        insert = [insert_button(commands, bool(self.selected))] if "insert" in commands else []
        return self._switch_buttons() + insert

    def _switch_buttons(self) -> list[Button]:
        if self._rules.assembling:
            return [Button("assembly", _("Disassemble"), self._switch, "explode")]
        problem = self._assembly_problem
        return [Button("assembly", _("Assemble"), None if problem else self._switch, "assemble", tip=problem)]

    def after_win(self) -> list[Button]:
        if self._rules.assembling or self._assembly_problem:
            return []
        return [Button("put back", _("Put it back together"), self._switch)]

    def tools(self) -> list[Button]:
        return self._inspector.buttons()

    def top_panel(self, ui: Canvas, area: Rect) -> float:
        return self._inspector.build(ui, area)

    def prompt(self) -> Message:
        return Message(_("Drag to turn the piece in your hand. Choose another from the list."))

    def side_panel(self, ui: Canvas, area: Rect) -> float:
        chosen = self._chosen
        chips = [Chip(piece, *self._chip(piece), piece in chosen) for piece in range(1, self._count + 1)]
        return chip_panel(ui, area, chips, self.select)

    def marks(self, view: View, advised: Any) -> list[Array]:
        presenter, pose, piece = self._presenter, self.context.motion.pose, self._active
        drawn = []
        if (
            self._hovered in presenter.shown
            and self._hovered != self.selected
            and not self.context.motion.moving
        ):
            drawn.append(presenter.outline(pose, self._hovered, theme.faded(theme.TEXT, 0.6), 1.5))
        if block := self._block:
            drawn += [presenter.outline(pose, blocker, theme.WARNING, 2.5) for blocker in block.blockers]
        resting = presenter.pose([self.context.game.state]) if advised or self._rules.assembling else pose
        if piece:
            for each in self._chosen:
                if (way := self._belongs(each)) is not None:
                    drawn.append(
                        presenter.outline(resting, each, theme.faded(theme.CHOSEN, 0.6), 1.5, 0.3, way)
                    )
                drawn.append(presenter.outline(pose, each, theme.CHOSEN, 2.0))
            if not advised or piece not in self._movers(advised):
                line = presenter.axis_line(view, pose, piece, self._axis(piece))
                drawn.append(marks.arrow(line, theme.CHOSEN, 0.55, hidden=0.4))
        if block:
            drawn.append(presenter.contact_faces(pose, block, theme.WARNING))
        if advised and not presenter.inspection.alone:
            movers, (way, heading) = self._movers(advised), self._course(advised)
            drawn += [presenter.outline(resting, each, theme.ADVICE, 2.0, 0.25, way) for each in movers]
            drawn.append(
                marks.arrow(presenter.axis_line(view, pose, movers[0], heading), theme.ADVICE, 0.55, 6)
            )
        return drawn

    def tags(self, view: View) -> list[Tag]:
        presenter, pose, piece = self._presenter, self.context.motion.pose, self._active
        tags = []
        if piece:
            axis = self._axis(piece)
            ends = presenter.axis_line(view, pose, piece, axis) + np.outer([-0.55, 0.55], axis)
            minus, plus = view.project(ends)
            # Each handle stands just off its end of the arrow, however foreshortened that is.
            outward = unit(plus - minus + (0, -1e-3)) * 15
            minus, plus = minus - outward, plus + outward
            for sign, way, (x, y), end in (("−", -1, minus, ends[0]), ("+", 1, plus, ends[1])):
                tags.append(Tag(sign, x, y, theme.CHOSEN, Hit(piece - 1, 0, end, way)))
            text = self._label(piece)
            x, y = max(minus, plus, key=lambda place: abs(place[0] - view.middle[0]))
            aside = math.copysign(theme.LABEL.width(text) / 2 + 28, x - view.middle[0])
            tags.append(Tag(text, x + aside, y, theme.CHOSEN))
        for blocker in block.blockers if (block := self._block) else ():
            if place := presenter.number_in_sight(view, pose, blocker):
                tags.append(Tag(_("Piece {piece} blocks", piece=blocker), *place, theme.WARNING))
        return tags

    @abstractmethod
    def _slide(self, way: int, far: bool) -> None:
        """Play a step of the selection, or go as far as it will."""

    @abstractmethod
    def _insert(self) -> None: ...

    @abstractmethod
    def _axis(self, piece: int) -> Array:
        """Where a step toward + takes it."""

    @abstractmethod
    def _movers(self, move: Any) -> tuple[int, ...]: ...

    @abstractmethod
    def _course(self, move: Any) -> tuple[Array, Array]:
        """How far a move would take its pieces, and the direction of its arrow."""

    @abstractmethod
    def _belongs(self, piece: int) -> Array | None:
        """In assembly, the way to a piece's place if it is not there."""

    @abstractmethod
    def _label(self, piece: int) -> str: ...

    @abstractmethod
    def _chip(self, piece: int) -> tuple[str, bool, str]:
        """What its chip says, whether it is where the win needs it, and more for the tooltip."""

    @property
    def _chosen(self) -> Collection[int]:
        return [self.selected] if self.selected else []

    @property
    def _active(self) -> int | None:
        """The piece to outline: a finished puzzle, or a piece alone, is shown clean."""
        is_finished = self.context.game.won and not self.is_holding
        return None if is_finished or self._presenter.inspection.alone else self.selected

    @property
    def _block(self) -> Blocked | None:
        """Shown once the piece has arrived at it."""
        block = self.context.obstacle
        is_visible = not self.context.motion.moving and not self._presenter.inspection.alone
        return block if isinstance(block, Blocked) and is_visible else None

    @property
    def _assembly_problem(self) -> str:
        found = self._assembly
        return (
            self.context.messages.no_assembly(found.proof) if found and found.status == "unsolvable" else ""
        )

    def _cancel(self) -> None:
        if not self._inspector.close():
            self.select(None)

    def _switch(self) -> None:
        if self._rules.assembling:
            self.context.switch(STANDARD)
        elif self._assembly is None:  # wait in line behind the search that decides it
            self.context.say(_("Checking that it can be put together…"))
            self.context.background.ask(lambda _budget: None, lambda _nothing: self._switch())
        elif self._assembly_problem:
            self.context.say(self._assembly_problem)
        else:
            self.context.switch(ASSEMBLE)
