"""A game on the table: the session, and the camera and animation that follow it."""

from collections.abc import Callable
from typing import Any

from burrwood.engine import Outcome
from burrwood.engine.interlock.sweep import Blocked
from burrwood.models.events import PiecesBlocked
from burrwood.models.play.session import Session
from burrwood.viewer.play.events import PositionShown
from burrwood.viewer.play.messages import Messages
from burrwood.viewer.play.searches import Searches
from burrwood.viewer.scene.camera import Camera
from burrwood.viewer.scene.motion import Motion
from burrwood.viewer.scene.presenter import Presenter
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.widgets import Message

_LONGEST_RETRACE = 40  # actions; over more, the pieces simply appear in their places


class PlayContext:
    """What the parts of the playing screen share. They play moves through `act`, so the picture follows."""

    def __init__(
        self, session: Session, messages: Messages, presenter: Presenter, switch: Callable[[str], None]
    ) -> None:
        self.session = session
        self.game = session.game
        self.events = session.events
        self.settings = session.profile.settings
        self.messages = messages
        self.presenter = presenter
        self.switch = switch  # to another mode of this puzzle
        self.motion = Motion(self.presenter.pose(self.game.past), self.presenter.between)
        self.camera = Camera(
            self.presenter.default_angles,
            self.presenter.lowest_tilt,
            self.presenter.subject(self.motion.pose),
        )
        self.obstacle: object = None  # of the last action, while it is news
        self.remark: Message | None = None
        self.is_teaching = False
        self.background = Searches()
        self.background.ask(
            session.solve_from_start,
            lambda solution: setattr(session, "solution", solution),
        )

    def act(self, action: Any) -> Outcome:
        outcome = self.session.act(action)
        if outcome.accepted:
            self._queue_pose()
            self._changed()
        self._name_obstacle(outcome.obstacle)
        return outcome

    def go_to(self, played: int) -> None:
        """Undo or redo until that many actions stand."""
        distance = played - self.game.played
        for _ in range(abs(distance)):
            self.session.act("redo" if distance > 0 else "undo")
            if abs(distance) <= _LONGEST_RETRACE:
                self._queue_pose()
        if abs(distance) > _LONGEST_RETRACE:
            self.motion.jump(self.presenter.pose(self.game.past))
        if distance:
            self._changed()

    def restart(self) -> None:
        self.go_to(0)
        self.session.act("restart")

    def meet(self, obstacle: object) -> None:
        """Show and name an obstacle that a drag or a preview has met, or with None clear the last one."""
        if isinstance(obstacle, Blocked) and obstacle != self.obstacle:
            self.events.emit(PiecesBlocked(obstacle))
        self._name_obstacle(obstacle)

    def _name_obstacle(self, obstacle: object) -> None:
        self.obstacle = obstacle
        self.remark = (
            Message(self.messages.obstacle(obstacle), theme.WARNING, "blocked") if obstacle else None
        )

    def say(self, text: str) -> None:
        self.obstacle, self.remark = None, Message(text, theme.WARNING, "info")

    def show(self, pose: Array) -> None:
        """Move to a pose once those before it have played."""
        self.motion.add(pose, self.presenter.seconds(self.motion.goal, pose))

    def reframe(self) -> None:
        self.camera.follow(self.presenter.subject(self.motion.goal))
        self.camera.reveal(self.presenter.corners(self.motion.goal))

    def _queue_pose(self) -> None:
        self.show(self.presenter.pose(self.game.past))

    def _changed(self) -> None:
        self.meet(None)
        self.reframe()
        self.events.emit(PositionShown())
