"""The ways in from the command line. Each returns the exit status."""

from collections.abc import Callable

from durak_net.errors import Problem
from durak_net.launch.plans import Joining, Plan
from durak_net.store.settings import Settings
from durak_net.tui import opener
from durak_net.tui.kit.dialogs import MessageBox
from durak_net.tui.kit.shell import Screen, Shell
from durak_net.tui.table.sitting import Ending, SittingScreen
from durak_net.tui.terminal.app import Terminal

Report = Callable[[Ending], object]


def run(
    first: Screen | Callable[[], Screen], settings: Settings, complaint: str | None = None
) -> int:
    """Show screens until none is left. A complaint about the settings file comes first."""
    shell = Shell(settings, opener)

    def begin() -> Screen:
        screen = first if isinstance(first, Screen) else first()
        return MessageBox(complaint, lambda: shell.push(screen)) if complaint else screen

    return Terminal(shell).run(begin)


def run_menu(settings: Settings, complaint: str | None) -> int:
    return run(opener.home(), settings, complaint)


def run_plan(plan: Plan, settings: Settings, complaint: str | None) -> int:
    return _run_one_table(lambda report: SittingScreen(plan, report), settings, complaint)


def run_search(guest: Joining, settings: Settings, complaint: str | None) -> int:
    from durak_net.tui.start.join import JoinScreen

    return _run_one_table(lambda report: JoinScreen(guest, report), settings, complaint)


def _run_one_table(
    make_screen: Callable[[Report], Screen], settings: Settings, complaint: str | None
) -> int:
    """How the table ended is told after the terminal is restored, so that it stays in view."""
    endings: list[Ending] = []

    def report(ending: Ending) -> None:
        if ending:
            endings.append(ending)
            screen.shell.exit()

    screen = make_screen(report)
    status = run(screen, settings, complaint)
    for ending in filter(None, endings):
        if isinstance(ending, Problem):
            raise ending
        print(ending.text)
        status = int(ending.failed)
    return status
