"""Plays an `App` with no window, by the same events that the window sends it."""

from burrwood.models.play.profile import Profile
from burrwood.models.storage.data_dir import DataDir
from burrwood.viewer.screens.app import App
from support import looking


class Driver:
    """A player. Unless `lessons` is true, they have had every lesson already."""

    def __init__(self, puzzle=None, size=(1280, 800), language=None, lessons=False):
        self.profile = Profile(DataDir(), language)
        if not lessons:
            self.profile.progress.lessons |= {
                "interlock",
                "peg",
                "assembly",
                "groups",
                "free assembly",
                "building",
                "turning",
            }
        self.app = App(self.profile)
        self.app.resize(size)
        if puzzle:
            self.app.open(str(puzzle))
        self.settle()

    @property
    def screen(self):
        return self.app.screen

    @property
    def context(self):
        return self.screen.context

    @property
    def game(self):
        return self.context.game

    @property
    def words(self):
        """All the text on the screen, once it is at rest."""
        return looking.words(self.settle().app)

    def step(self, seconds):
        """Run one frame, with every job of the screen finished first."""
        self.app.jobs.wait(self.screen)
        self.app.jobs.wait(self.app.dialog, 0.01)
        self.app.advance(seconds)
        assert self.app.canvas.paints

    def settle(self):
        """Run until nothing is due, and return the driver."""
        for _ in range(3000):
            self.step(0.25)
            self.app.sounds.clear()
            if looking.is_idle(self.app):
                return self
        raise AssertionError("it never comes to rest")

    def listen(self, seconds=1 / 30):
        """Run until nothing is due in frames of `seconds`, and return each sound with the pose it came at."""
        heard = []
        for _ in range(3000):
            self.step(seconds)
            heard += [(sound, self.context.motion.pose) for sound in self.app.sounds]
            self.app.sounds.clear()
            if looking.is_idle(self.app):
                return heard
        raise AssertionError("it never comes to rest")

    def keys(self, *keys):
        """Press keys, named as in `keys.BINDINGS`, with no frame between them."""
        for key in keys:
            self.app.key(key)
        return self

    def type(self, text):
        """Type into the text field that has the focus."""
        assert self.app.is_typing
        for character in text:
            self.app.type(character)
        return self

    def click(self, place):
        """Click at a point of the window."""
        self.app.move(*place)
        self.app.press(*place)
        self.app.release(*place)
        return self

    def press(self, name):
        """Click a control, first unfolding the menu or the View panel if it is in one of them."""
        return self.click(looking.control_place(self.reveal(name).app, name))

    def reveal(self, name):
        """Unfold whichever of the menu and the View panel holds a control that is not in sight."""
        self.settle()
        for fold in ("menu", "view panel"):
            if self.app.canvas.named(name) or not (button := self.app.canvas.named(fold)):
                break
            self.click(button.rect.centre).settle()
            if not self.app.canvas.named(name) and (more := self.app.canvas.named("more rows")):
                self.click(more.rect.centre).settle()
            if fold == "menu" and not self.app.canvas.named(name):
                self.keys("escape")
        return self

    def click_hole(self, hole):
        """Click a hole of the peg board, or the peg in it."""
        return self.click(looking.hole_place(self.settle().app, hole))

    def drag(self, start, end, let_go=True, pans=False):
        """Drag between two points of the window."""
        self.app.press(*start, pans=pans)
        for share in (0.5, 1):
            self.app.move(*(a + (b - a) * share for a, b in zip(start, end, strict=True)))
            self.step(0.01)
        if let_go:
            self.app.release(*end)
        return self

    def slide(self, piece, distance, let_go=True):
        """Drag a piece along its axis."""
        return self.drag(*looking.slide_places(self.settle().app, piece, distance), let_go)

    def play(self, *moves):
        """Make moves directly, as a way to reach a position."""
        for move in moves:
            assert self.context.act(move).accepted
        return self.settle()
