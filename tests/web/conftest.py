import functools
from contextlib import ExitStack

import pytest

from tests.web.hosts import hosting
from tests.web.phones import CHROMIUM, Phone, chromium


# Not for the whole session: Playwright leaves an asyncio loop running while it is open.
@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("needs Chromium or Chrome on PATH")
    with chromium() as launched:
        yield launched


@pytest.fixture
def host():
    """Opens a table, with the arguments of `hosting`."""
    with ExitStack() as stack:
        yield lambda *args, **options: stack.enter_context(hosting(*args, **options))


@pytest.fixture(scope="package")
def drawer(browser):
    """Phones by their owner and their options, made when first asked for."""
    return functools.cache(lambda owner, **options: Phone(browser, **options))


@pytest.fixture
def phone_of(drawer, host):
    """Every test that uses a phone also checks that its console stayed clean."""
    used = []

    def take(owner, **options):
        used.append(drawer(owner, **options))
        used[-1].errors.clear()
        return used[-1]

    yield take
    errors = [error for phone in used for error in phone.errors]
    for phone in used:
        phone.put_down()
    assert errors == []


@pytest.fixture
def phone(phone_of):
    return phone_of("Olga")
