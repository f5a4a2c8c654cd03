"""A game on the table: the session, and the camera and animation that follow it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from burrwood.engine import Outcome
from burrwood.engine.search import Solution
from burrwood.models.events import Event
from burrwood.models.play.session import Session
from burrwood.models.puzzle import Puzzle
from burrwood.viewer.jobs import JobQueue
from burrwood.viewer.play.events import PositionShown, SolutionNoted
from burrwood.viewer.play.messages import Messages
from burrwood.viewer.scene.camera import Camera
from burrwood.viewer.scene.motion import Motion
from burrwood.viewer.scene.presenter import Presenter
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.widgets import Message

_POSES_FRAMED = 20  # How many poses of an animation the camera makes room for.
LONGEST_RETRACE = 40  # Over more actions than this, the pieces simply appear in their places.


@dataclass(frozen=True)
class ObstacleNoted(Event):
    """`PlayContext.obstacle` has just been set or cleared, other than by an accepted action."""


class PlayContext:
    """What the parts of the playing screen share. They play moves through `act`, so the picture follows.

    `switch` changes to another mode of the puzzle, and `background` runs searches. `obstacle` is what stopped
    the last action, and `remark` is the message about it; both last until the player does something else.
    """

    def __init__(
        self,
        session: Session,
        messages: Messages,
        presenter: Presenter,
        switch: Callable[[str], None],
        background: JobQueue,
    ) -> None:
        self.session = session
        self.game = session.game
        self.events = session.events
        self.settings = session.profile.settings
        self.messages = messages
        self.presenter = presenter
        self.switch = switch
        self.open_puzzle: Callable[[Puzzle], None] = lambda _puzzle: None  # The playing screen sets this.
        self.obstacle: object = None
        self._remark: Message | None = None
        self.is_teaching = False
        self._is_let_go = False  # Whether pieces are on their way from where a drag left them.
        self._is_framing_interim = False  # Whether the camera was last aimed while pieces were moving.

        pose = presenter.pose(self.game.past)
        self.motion = Motion(pose, presenter.between, self._on_rest)
        self.camera = Camera(presenter.default_angles, presenter.lowest_tilt, presenter.subject(pose))
        messages.view = lambda: self.camera.view
        self.reframe()
        self.camera.advance(math.inf)

        self.background = background
        self.background.start(session.solve_from_start, self._note_solution)

    @property
    def remark(self) -> Message | None:
        """What was last said, or else the obstacle in words. Those are made anew, to follow the camera."""
        if self._remark or not self.obstacle:
            return self._remark
        return Message(self.messages.obstacle(self.obstacle), theme.WARNING, "blocked")

    @remark.setter
    def remark(self, message: Message | None) -> None:
        self._remark = message

    def act(self, action: Any) -> Outcome:
        """Try a move, "undo" or "redo", queue its animation, and return the engine's verdict."""
        self._name_obstacle(None)
        outcome = self.session.act(action)
        if outcome.accepted:
            self._name_obstacle(outcome.obstacle)
            self.show_position()
            self._announce_position()
        else:
            self.meet(outcome.obstacle)
        return outcome

    def act_unseen(self, moves: Sequence[Any]) -> None:
        """Play moves that a drag has shown already, and animate only the way from there to rest."""
        self._name_obstacle(None)
        for move in moves:
            self._name_obstacle(self.session.act(move).obstacle)
        if moves:
            self._is_let_go = True
            self.events.emit(ObstacleNoted())
            self.show_position()
            self._announce_position()

    def go_to(self, played: int) -> None:
        """Undo or redo until that many actions stand."""
        distance = played - self.game.played
        if not distance:
            return
        self._name_obstacle(None)
        for _ in range(abs(distance)):
            self.session.act("redo" if distance > 0 else "undo")
            if abs(distance) <= LONGEST_RETRACE:
                self.show_position()
        if abs(distance) > LONGEST_RETRACE:
            self.motion.jump(self.presenter.pose(self.game.past))
        self._announce_position()

    def restart(self) -> None:
        """Retrace the game to its start, and begin it again."""
        self.go_to(0)
        self.session.act("restart")

    def meet(self, obstacle: object) -> None:
        """Show and name an obstacle that a drag or a preview has met, or with None clear the last one."""
        self._name_obstacle(obstacle)
        self.events.emit(ObstacleNoted())

    def say(self, text: str) -> None:
        """Show a remark in place of any obstacle."""
        self.meet(None)
        self.remark = Message(text, theme.WARNING, "info")

    def show(self, pose: Array) -> None:
        """Move to a pose once those before it have played."""
        start = self.motion.goal
        self.motion.add(pose, self.presenter.seconds(start, pose), self.presenter.arrival(start, pose))

    def show_position(self) -> None:
        """Move to the pose at rest of the engine's state."""
        self.show(self.presenter.pose(self.game.past))

    def on_arrival(self, callback: Callable[[], object]) -> None:
        """Call `callback` when the move that was queued last is seen to end, or at once if all is still."""
        self.motion.then(callback)

    def reframe(self) -> None:
        """Send the camera to the framing of the pose at which the motion will rest, and of the way there."""
        motion = self.motion
        self._is_framing_interim = motion.moving
        on_the_way = motion.upcoming(_POSES_FRAMED) if motion.moving else []
        present = self.presenter.framing(motion.goal, on_the_way[:1]).passing if self._is_let_go else None
        self.camera.follow(self.presenter.framing(motion.goal, on_the_way), present)
        self.camera.reveal(self.presenter.corners(motion.goal))

    def _name_obstacle(self, obstacle: object) -> None:
        self.obstacle = obstacle
        self._remark = None

    def _announce_position(self) -> None:
        self.camera.stop_spin()
        self.reframe()
        self.events.emit(PositionShown())

    def _on_rest(self) -> None:
        self._is_let_go = False
        if self._is_framing_interim:
            self.reframe()

    def _note_solution(self, solution: Solution[Any]) -> None:
        self.session.solution = solution
        self.events.emit(SolutionNoted())
