"""Everything that is remembered about the player between runs."""

from burrwood.models.i18n import use_language
from burrwood.models.play.shelf import Shelf
from burrwood.models.storage.data_dir import DataDir
from burrwood.models.storage.progress import Progress
from burrwood.models.storage.settings import change_settings, load_settings


class Profile:
    """The player's `settings`, `progress` and `shelf`, all kept in `data_dir`.

    Making a profile switches to the player's language. Pass `language` to override it for this run.
    """

    def __init__(self, data_dir: DataDir, language: str | None = None) -> None:
        self.data_dir = data_dir
        use_language(language or "system")  # Reading the settings may itself leave a notice.
        self.settings = load_settings(data_dir)
        self.settings.language = language or self.settings.language
        use_language(self.settings.language)
        self.progress = Progress(data_dir)
        self.shelf = Shelf(data_dir, self.progress)

    def change(self, **settings: object) -> None:
        """Change the named settings, and store them."""
        change_settings(self.data_dir, self.settings, **settings)
        use_language(self.settings.language)
