"""The screens for finished games: the list, the replay and the review."""

from durak_net.tui.replay_games import GamesScreen
from durak_net.tui.replay_review import ReviewScreen
from durak_net.tui.replay_table import ReplayScreen

__all__ = ["GamesScreen", "ReplayScreen", "ReviewScreen"]
