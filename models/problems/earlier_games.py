"""What the player's folder says about the assembly at which a problem was played."""

from functools import cached_property

from burrwood.engine.interlock.assemblies.problem import Assembly, Problem
from burrwood.models.kinds.registry import rules_fingerprint
from burrwood.models.storage.data_dir import DataDir, file_key
from burrwood.models.storage.progress import Progress
from burrwood.models.storage.save_header import problem_hash
from burrwood.models.storage.saves import file_headers


class EarlierGames:
    """The saves and the wins of the puzzle `puzzle_id`, which names `problem` and no solution."""

    def __init__(self, problem: Problem, puzzle_id: str) -> None:
        self._problem = problem
        self._id = puzzle_id
        self._data_dir = DataDir(read_only=True)
        self._headers = file_headers(self._data_dir)
        self._own = [header for header in self._headers if header.key == file_key(puzzle_id)]

    def saved(self) -> tuple[Assembly, int | None] | None:
        """Return the assembly that a save holds, with its number if it has one, unless the problem changed.

        One that was found by chance follows the problem to a file of another name.
        """
        by_chance = [each for each in self._headers if each.assembly and each.assembly.solution == "found"]
        for header in self._own or by_chance:
            saved = header.assembly
            if saved and saved.problem == self._hash:
                assembly = saved.in_problem(self._problem)
                if assembly and self._fingerprint(assembly) == header.fingerprint:
                    return assembly, int(saved.solution) if saved.solution.isdigit() else None
        return None

    @cached_property
    def is_only_fingerprinted(self) -> bool:
        """Whether there is a save or a win that is known by its fingerprint alone, as older ones are."""
        return bool(self._fingerprints) and not any(header.assembly for header in self._own)

    def is_other_than(self, assembly: Assembly) -> bool:
        """Return whether the puzzle has been played, and never at this assembly."""
        return bool(self._fingerprints) and self._fingerprint(assembly) not in self._fingerprints

    def is_played_anywhere(self, assembly: Assembly) -> bool:
        """Return whether this assembly has a save or a win, under this puzzle's name or any other."""
        played = {header.fingerprint for header in self._headers} | self._won
        return bool(played) and self._fingerprint(assembly) in played

    @cached_property
    def _fingerprints(self) -> set[str]:
        """Those of the puzzle's saves or, if they have gone, the one under which it has stars."""
        if self._own:
            return {header.fingerprint for header in self._own}
        return self._won & {self._progress.identities.get(self._id)}

    @cached_property
    def _won(self) -> set[str]:
        return {identity for identity, _mode in self._progress.solved}

    @cached_property
    def _progress(self) -> Progress:
        return Progress(self._data_dir)

    @cached_property
    def _hash(self) -> str:
        return problem_hash(self._problem)

    def _fingerprint(self, assembly: Assembly) -> str:
        return rules_fingerprint(self._problem.rules(assembly))
