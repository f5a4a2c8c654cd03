"""The record of peg solitaire."""

from collections.abc import Iterator

from burrwood.engine.pegs.moves import Chain, Jump, chains_of, split_moves
from burrwood.engine.pegs.rules import Pegs, PegSolitaire
from burrwood.engine.search import Solver
from burrwood.models.events import Event, PegJumped
from burrwood.models.kinds.kind import Attempt, ChainScoring, PuzzleKind
from burrwood.models.kinds.pegs import file, modes
from burrwood.models.kinds.pegs.known_chains import known_fewest_chains


def _solver(rules: PegSolitaire) -> Solver[Pegs, Jump]:
    from burrwood.engine.pegs.solver import PegSolver  # It loads numpy.
    from burrwood.models.kinds.pegs.table_file import load_table

    return PegSolver(rules, load_table)


def _chain_solver(rules: PegSolitaire) -> Solver[Pegs, Jump | Chain]:
    from burrwood.engine.pegs.chain_solver import FewestChainsSolver  # It loads numpy.
    from burrwood.models.kinds.pegs.table_file import load_table

    return FewestChainsSolver(rules, load_table)


def _pegs_left(rules: PegSolitaire, state: Pegs) -> int | None:
    """To leave fewer pegs than a pattern has is no better than to leave more."""
    return len(state) if len(state) >= rules.pegs_to_leave else None


def _events(_rules: PegSolitaire, attempt: Attempt[Pegs, Jump]) -> Iterator[Event]:
    if attempt.outcome.accepted:
        yield PegJumped(len(attempt.after))


PEG_SOLITAIRE = PuzzleKind(
    name="pegs",
    rules_type=PegSolitaire,
    file_kind="peg",
    file_keys=file.KEYS,
    read=file.read,
    write=file.write,
    fingerprint_text=file.fingerprint_text,
    choose_mode=modes.choose_mode,
    rules_in=modes.rules_in,
    solver=_solver,
    events=_events,
    left_over=_pegs_left,
    split_moves=split_moves,
    chains=ChainScoring(lambda jumps: len(chains_of(jumps)), known_fewest_chains, _chain_solver),
    resumes_modes=True,
    is_practice=modes.is_practice,
    fixed_length=lambda rules: max(0, len(rules.start) - rules.pegs_to_leave),
)
