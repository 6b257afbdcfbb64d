"""`python -m durak_net.training FOLDER`: train the networks, or go on where a run stopped."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from durak_net.bots.network.model import NAMES, shipped
from durak_net.bots.network.odds import WEIGHTS_FILE
from durak_net.errors import Problem
from durak_net.i18n import _
from durak_net.training import native
from durak_net.training.clues import learn_clues
from durak_net.training.trainer import Run

GAMES = {"duel": 3_000_000, "crowd": 1_000_000, "teams": 1_000_000}


def main(arguments: Sequence[str] | None = None) -> int:
    parser = ArgumentParser(
        prog="python -m durak_net.training", description=_("Train the hard bot by self-play.")
    )
    add = parser.add_argument
    add("folder", type=Path, help=_("where the run is kept; name it again to continue"))
    add("--duel", type=int, default=GAMES["duel"], help=_("how many games of two seats"))
    add("--crowd", type=int, default=GAMES["crowd"], help=_("how many games of three to six seats"))
    add("--teams", type=int, default=GAMES["teams"], help=_("how many team games"))
    add("--clues", type=int, default=0, help=_("how many games to learn to guess hands from"))
    add("--further", action="store_true", help=_("start from the weights that ship"))
    add("--seed", type=int, default=1, help=_("the same seed repeats a run"))
    args = parser.parse_args(arguments)
    games = {name: getattr(args, name) for name in NAMES}
    try:
        train(args.folder, games, args.seed % 2**63, further=args.further)
        if args.clues > 0:
            np.save(args.folder / WEIGHTS_FILE.name, learn_clues(args.clues, args.seed))
    except (Problem, OSError) as problem:
        print(problem, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(_("Stopped. The same command goes on from here."), file=sys.stderr)
        return 130
    return 0


def train(folder: Path, games: dict[str, int], seed: int, *, further: bool) -> None:
    library, start = native.load(), None
    folder.mkdir(parents=True, exist_ok=True)
    line = _("{network}: game {game} of {games}, {seconds} s, score against greedy {score}")
    for name, total in games.items():
        run = Run(folder, name, seed, shipped(name) if further else start)
        for game, seconds, score in run.train(library, total):
            figures = {"game": game, "seconds": round(seconds), "score": f"{score:.1%}"}
            print(line.format(network=name, games=total, **figures), flush=True)
        start = run.weights  # from nothing, each network begins as the one before it


if __name__ == "__main__":
    raise SystemExit(main())
