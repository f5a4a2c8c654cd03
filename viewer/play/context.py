"""A game on the table: the session, and the camera and animation that follow it."""

from collections.abc import Callable
from typing import Any

from burrwood.engine import Outcome
from burrwood.models.kinds import solver_for
from burrwood.viewer.kinds.registry import presenter_for
from burrwood.viewer.play.searches import Searches
from burrwood.viewer.scene.camera import Camera
from burrwood.viewer.scene.motion import Motion
from burrwood.viewer.scene.scene import Array
from burrwood.viewer.session import Session
from burrwood.viewer.ui import theme
from burrwood.viewer.ui.widgets import Message

_LONGEST_RETRACE = 40  # actions; over more, the pieces simply appear in their places


class PlayContext:
    def __init__(self, session: Session, switch: Callable[[str], None]) -> None:
        self.session, self.game, self.words = session, session.game, session.words
        self.settings = session.profile.settings
        self.switch = switch  # to another mode of this puzzle
        self.presenter = presenter_for(session.rules)
        self.motion = Motion(self.presenter.pose(self.game.past), self.presenter.between)
        self.camera = Camera(
            self.presenter.default_angles,
            self.presenter.lowest_tilt,
            self.presenter.subject(self.motion.pose),
        )
        self.obstacle: object = None  # of the last action, while it is news
        self.remark: Message | None = None
        self.deeds: set[str] = set()  # what the player has just done, for the lesson
        self.is_teaching = False
        self.on_change: list[Callable[[], None]] = []
        self.background = Searches()
        self.background.ask(
            lambda budget: solver_for(session.rules).solve(session.rules.start, budget),
            lambda solution: setattr(session, "solution", solution),
        )

    def act(self, action: Any) -> Outcome:
        outcome = self.session.act(action)
        if outcome.accepted:
            self.deeds.add("undo" if action == "undo" else "move")
            self._queue_pose()
            self._changed()
        self.meet(outcome.obstacle)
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
        """Show and name an obstacle, or with None clear what was last said."""
        self.obstacle = obstacle
        self.remark = Message(self.words.obstacle(obstacle), theme.WARNING, "blocked") if obstacle else None
        if self.words.blockers(obstacle):
            self.deeds.add("block")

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
        for listener in self.on_change:
            listener()
