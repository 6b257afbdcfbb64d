"""The ways in from the command line. Each returns the exit status."""

from collections.abc import Callable

from durak_net.errors import Problem
from durak_net.launch.plans import Plan
from durak_net.store.settings import Settings
from durak_net.tui.screen import Screen
from durak_net.tui.shell import run
from durak_net.tui.sitting import Outcome, SittingScreen

Report = Callable[[Outcome], object]


def run_menu(settings: Settings, complaint: str | None) -> int:
    from durak_net.tui.home import HomeScreen

    return run(HomeScreen(), settings, complaint)


def run_plan(plan: Plan, settings: Settings, complaint: str | None) -> int:
    return _run_one_table(lambda report: SittingScreen(plan, report), settings, complaint)


def run_search(
    settings: Settings,
    complaint: str | None,
    *,
    name: str,
    password: str | None,
    watch: bool,
    search: tuple[str, ...],
) -> int:
    from durak_net.tui.join import JoinScreen

    def screen(report: Report) -> Screen:
        return JoinScreen(name=name, password=password, watch=watch, search=search, report=report)

    return _run_one_table(screen, settings, complaint)


def _run_one_table(
    make_screen: Callable[[Report], Screen], settings: Settings, complaint: str | None
) -> int:
    """How the table ended is told after the terminal is restored, so that it stays in view."""
    outcomes: list[Outcome] = []

    def report(outcome: Outcome) -> None:
        if outcome:
            outcomes.append(outcome)
            screen.shell.exit()

    screen = make_screen(report)
    status = run(screen, settings, complaint)
    for outcome in filter(None, outcomes):
        if isinstance(outcome, Problem):
            raise outcome
        print(outcome.text)
        status = int(outcome.failed)
    return status
