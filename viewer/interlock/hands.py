"""Selecting, stepping and dragging interlocking pieces."""

import math
from functools import partial
from typing import Any

import numpy as np

from burrwood.engine.interlock.fixed import Extract, FixedAxes, Insert, PieceMove, Slide
from burrwood.engine.interlock.sweep import Blocked
from burrwood.engine.interlock.tracks import EXIT
from burrwood.engine.search import Solution
from burrwood.models.kinds import ASSEMBLE, STANDARD, solver_for
from burrwood.models.language import _
from burrwood.viewer.interface import theme, widgets
from burrwood.viewer.interface.bench import Bench
from burrwood.viewer.interface.canvas import Action, Canvas
from burrwood.viewer.interface.hands import Hands, Step
from burrwood.viewer.interface.theme import Rect
from burrwood.viewer.interface.widgets import Button, Message, Tag
from burrwood.viewer.interlock.grip import Grip
from burrwood.viewer.interlock.inspector import Inspector
from burrwood.viewer.interlock.stage import PieceStage
from burrwood.viewer.interlock.words import signed
from burrwood.viewer.space import marks, woods
from burrwood.viewer.space.camera import View
from burrwood.viewer.space.picking import Hit
from burrwood.viewer.space.scene import Array, unit
from burrwood.viewer.wording import no_assembly

_PUSH = 0.15  # how far the pointer must go past a stop before the block is shown


class PieceHands(Hands):
    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        assert isinstance(bench.session.rules, FixedAxes) and isinstance(bench.stage, PieceStage)
        self._rules, self._stage = bench.session.rules, bench.stage
        self._count = len(self._rules.pieces)
        self.selected: int | None = None
        self._hovered: int | None = None
        self._grip: Grip | None = None
        self._inspector = Inspector(bench, bench.stage, lambda: self.select(self.selected or 1))
        self._assembly: Solution[Any] | None = None
        if not self._rules.assembling:
            other = self._rules.other_way()
            bench.background.ask(
                lambda budget: solver_for(other).solve(other.start, budget),
                lambda solution: setattr(self, "_assembly", solution),
                seconds=5,
            )

    def commands(self) -> dict[str, Action]:
        commands: dict[str, Action] = {
            f"piece {n}": partial(self.select, n) for n in range(1, self._count + 1)
        }
        piece = self.selected or 0
        moves: dict[str, PieceMove] = {
            "step +": Slide(piece, 1),
            "step -": Slide(piece, -1),
            "extract +": Extract(piece, 1),
            "extract -": Extract(piece, -1),
            "insert": Insert(piece),
        }
        commands |= {name: partial(self._play, move) for name, move in moves.items()}
        commands |= {
            "next piece": partial(self.select, piece % self._count + 1),
            "previous piece": partial(self.select, (piece - 2) % self._count + 1 if piece else self._count),
            "cancel": self._cancel,
            "assembly": self._switch,
        }
        return commands | self._inspector.commands()

    def select(self, piece: int | None) -> None:
        self.selected = piece
        self.bench.meet(None)
        if piece:
            self.bench.deeds.add("select")
            self._inspector.attend_to(piece)

    def point_out(self, move: PieceMove) -> None:
        self._inspector.leave_alone()
        self.select(move.piece)

    def hover(self, hit: Hit | None) -> bool:
        self._hovered = self._stage.shown[hit.batch] if hit else None
        return hit is not None

    def click(self, hit: Hit | None) -> None:
        if hit and hit.way:
            self._play(Slide(hit.batch + 1, hit.way))
        elif hit or not self._stage.inspection.alone:
            self.select(self._stage.shown[hit.batch] if hit else None)

    def grab(self, hit: Hit, view: View) -> bool:
        if self._stage.inspection.alone:
            return False
        piece = self._stage.shown[hit.batch]
        self.select(piece)
        self._grip = Grip(view, hit.point, self._stage.axes[piece - 1])
        return True

    def drag(self, x: float, y: float) -> None:
        """The piece follows as far as the engine says that it can go."""
        assert self._grip and self.selected
        bench, piece, state = self.bench, self.selected, self.bench.game.state
        free = self._rules.travel(state, piece)
        wanted = state[piece - 1] + self._grip.pull(x, y)
        pose = self._stage.pose([state])
        pose[piece - 1] = reached = max(free[0], min(free[-1], wanted))
        bench.motion.jump(pose)
        pushing = Extract(piece, 1 if wanted > reached else -1)
        bench.meet(self._rules.apply(state, pushing)[1].obstacle if abs(wanted - reached) > _PUSH else None)

    def drop(self, play: bool) -> None:
        assert self.selected
        bench, piece, self._grip = self.bench, self.selected, None
        distance = round(float(bench.motion.pose[piece - 1])) - bench.game.state[piece - 1]
        block = bench.obstacle if play and isinstance(bench.obstacle, Blocked) else None
        if play and distance:
            self._play(Slide(piece, distance))
        bench.show(self._stage.pose([bench.game.state]))
        bench.meet(block)

    def buttons(self) -> list[Button]:
        run = self.commands() if self.selected else {}
        buttons = [
            Button("extract -", _("Extract −"), run.get("extract -")),
            Button("step -", _("Step −"), run.get("step -")),
            Button("step +", _("Step +"), run.get("step +")),
            Button("extract +", _("Extract +"), run.get("extract +")),
        ]
        return [*buttons, Button("insert", _("Insert"), run.get("insert"), primary=self._rules.assembling)]

    def mode_buttons(self) -> list[Button]:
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
        if self._stage.inspection.alone:
            return Message(_("Drag to turn the piece in your hand. Choose another from the list."))
        if move := self._unfinished():
            text = _("Piece {piece} is clear, but it counts as out only at +10 or -10.", piece=move.piece)
            finish = Button("finish", _("Extract it"), partial(self._play, move))
            return Message(text, buttons=[finish])
        if not self.selected:
            return Message(_("Drag a piece to slide it. Drag the background to look around."))
        return Message(
            _("Drag piece {piece} along its arrow, or use the buttons below.", piece=self.selected)
        )

    def side_panel(self, ui: Canvas, area: Rect) -> float:
        """A chip for each piece, with its wood and its offset. Many pieces get narrow chips in columns."""
        rows = min(self._count, int((area.height - 8) // 38))
        columns = -(-self._count // rows)
        width = 96 if columns == 1 else 38
        ui.panel(Rect(area.x, area.y, columns * width + 8, rows * 38 + 8))
        for index, offset in enumerate(self.bench.game.state):
            piece, wood = index + 1, woods.wood_of(index + 1)
            rect = Rect(area.x + 4 + index // rows * width, area.y + 4 + index % rows * 38, width, 38)
            tip = _(
                "Piece {piece}, {wood}, axis {axis}",
                piece=piece,
                wood=_(wood.name),
                axis=self._rules.pieces[index].axis,
            ) + (f"  ·  {piece}" if piece < 10 else "")
            chip = Button(
                f"piece {piece}", "", partial(self.select, piece), lit=piece == self.selected, tip=tip
            )
            widgets.button(ui, chip, rect, flat=True)
            swatch = Rect(rect.x + 5, rect.y + 5, 28, 28)
            ui.plate(swatch, (*wood.early, 255), 6)
            ui.text(
                str(piece),
                *swatch.centre,
                theme.LABEL,
                theme.INK if wood.is_pale else theme.TEXT,
                0.5,
            )
            if columns == 1:
                done = self._rules.has_arrived(offset)
                ui.text(
                    signed(offset),
                    rect.x + 68,
                    rect.centre[1],
                    theme.LABEL,
                    theme.TEXT if done else theme.MUTED,
                    1,
                )
                if done:
                    ui.icon("check", rect.right - 15, rect.centre[1], theme.BRASS, 16)
        return columns * width + 8

    def marks(self, view: View, advised: PieceMove | None) -> list[Array]:
        stage, pose, piece = self._stage, self.bench.motion.pose, self._active
        drawn = []
        if self._hovered in stage.shown and self._hovered != self.selected and not self.bench.motion.moving:
            drawn.append(stage.outline(pose, self._hovered, theme.faded(theme.TEXT, 0.6), 1.5))
        if block := self._block:
            drawn += [stage.outline(pose, blocker, theme.WARNING, 2.5) for blocker in block.blockers]
        if piece:
            if self._rules.assembling and pose[piece - 1]:  # where it belongs
                drawn.append(stage.outline(0 * pose, piece, theme.faded(theme.CHOSEN, 0.6), 1.5, hidden=0.3))
            drawn.append(stage.outline(pose, piece, theme.CHOSEN, 2.0))
            if not advised or advised.piece != piece:
                drawn.append(marks.arrow(stage.axis_line(view, pose, piece), theme.CHOSEN, 0.55, hidden=0.4))
        if block:
            drawn.append(stage.contact_faces(block, theme.WARNING))
        if advised and not stage.inspection.alone:
            ahead = stage.pose([self._rules.apply(self.bench.game.state, advised)[0]])
            way = 1 if (ahead - self.bench.motion.goal).sum() > 0 else -1
            drawn.append(stage.outline(ahead, advised.piece, theme.ADVICE, 2.0, hidden=0.25))
            drawn.append(
                marks.arrow(stage.axis_line(view, pose, advised.piece)[::way], theme.ADVICE, 0.55, 6)
            )
        return drawn

    def tags(self, view: View) -> list[Tag]:
        stage, pose, piece = self._stage, self.bench.motion.pose, self._active
        tags = []
        if piece:
            ends = stage.axis_line(view, pose, piece) + np.outer([-0.55, 0.55], stage.axes[piece - 1])
            minus, plus = view.project(ends)
            # Each handle stands just off its end of the arrow, however foreshortened that is.
            outward = unit(plus - minus + (0, -1e-3)) * 15
            minus, plus = minus - outward, plus + outward
            for sign, way, (x, y), end in (("−", -1, minus, ends[0]), ("+", 1, plus, ends[1])):
                tags.append(Tag(sign, x, y, theme.CHOSEN, Hit(piece - 1, 0, end, way)))
            text = _("Piece {piece} at {offset}", piece=piece, offset=signed(round(float(pose[piece - 1]))))
            x, y = max(minus, plus, key=lambda place: abs(place[0] - view.middle[0]))
            aside = math.copysign(theme.LABEL.width(text) / 2 + 28, x - view.middle[0])
            tags.append(Tag(text, x + aside, y, theme.CHOSEN))
        for blocker in block.blockers if (block := self._block) else ():
            if place := stage.number_in_sight(view, pose, blocker):
                tags.append(Tag(_("Piece {piece} blocks", piece=blocker), *place, theme.WARNING))
        return tags

    def lesson(self) -> list[Step]:
        def meet_a_block() -> str:
            state, pieces = self.bench.game.state, range(self._count, 0, -1)
            stuck = next((n for n in pieces if self._rules.travel(state, n)[-1] < EXIT), None)
            if stuck is None:
                return _("Press Undo. Any move can be taken back, so try what you like.")
            return _(
                "Select piece {piece} and press Extract + (E). Orange shows what blocks it.", piece=stuck
            )

        def select() -> str:
            return _("Click piece 1, the pale one, or press 1. Each piece slides along one line only.")

        def slide() -> str:
            return (
                _("Drag piece 1 a little way along its arrow, or press +.")
                if self.selected == 1
                else select()
            )

        return [
            Step(
                "turn",
                lambda: _(
                    "Your aim is to take this apart. First look around: drag the table, or use the arrows."
                ),
            ),
            Step("select", select),
            Step("move", slide),
            Step("block", meet_a_block),
            Step(
                "extract",
                lambda: _(
                    "Piece 1 is free. Select it and press Extract + (E) to slide it right out, to +10."
                ),
            ),
            Step("undo", lambda: _("Press Undo. Any move can be taken back, so try what you like.")),
        ]

    @property
    def _active(self) -> int | None:
        """The piece to outline: a finished puzzle, or a piece alone, is shown clean."""
        is_finished = self.bench.game.won and not self._grip
        return None if is_finished or self._stage.inspection.alone else self.selected

    @property
    def _block(self) -> Blocked | None:
        """Shown once the piece has arrived at it."""
        block = self.bench.obstacle
        is_visible = not self.bench.motion.moving and not self._stage.inspection.alone
        return block if isinstance(block, Blocked) and is_visible else None

    @property
    def _assembly_problem(self) -> str:
        found = self._assembly
        return no_assembly(found.proof) if found and found.status == "unsolvable" else ""

    def _unfinished(self) -> Extract | None:
        """The extraction of a piece that already looks out."""
        state = self.bench.game.state
        if self._rules.assembling or self._grip or self.bench.motion.moving or not any(state):
            return None
        for piece in self._stage.clear_pieces(self.bench.motion.pose):
            move = Extract(piece, -1 if state[piece - 1] < 0 else 1)
            if self._rules.apply(state, move)[1] == (True, None):
                return move
        return None

    def _play(self, move: PieceMove) -> None:
        if not move.piece:
            self.bench.say(_("Select a piece first: click it, or press its number."))
            return
        self.point_out(move)
        if self.bench.act(move).accepted and abs(self.bench.game.state[move.piece - 1]) == EXIT:
            self.bench.deeds.add("extract")

    def _cancel(self) -> None:
        if not self._inspector.close():
            self.select(None)

    def _switch(self) -> None:
        if self._rules.assembling:
            self.bench.switch(STANDARD)
        elif self._assembly is None:  # wait in line behind the search that decides it
            self.bench.say(_("Checking that it can be put together…"))
            self.bench.background.ask(lambda _budget: None, lambda _nothing: self._switch())
        elif self._assembly_problem:
            self.bench.say(self._assembly_problem)
        else:
            self.bench.switch(ASSEMBLE)
