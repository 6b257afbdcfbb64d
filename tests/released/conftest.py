"""The released commit, taken from git history, to run against the working tree."""

import subprocess
import sys
import zipfile
from io import BytesIO
from pathlib import Path

import pytest

RELEASE = "26c149c"


@pytest.fixture(scope="session")
def release_folder(tmp_path_factory):
    command = ["git", "archive", "--format=zip", RELEASE, "durak_net", "tests/seeded.py"]
    try:
        archive = subprocess.run(
            command, cwd=Path(__file__).parents[2], capture_output=True, check=True
        ).stdout
    except (OSError, subprocess.CalledProcessError):
        pytest.skip(f"needs git, and a clone whose history has the release {RELEASE}")
    folder = tmp_path_factory.mktemp("release")
    zipfile.ZipFile(BytesIO(archive)).extractall(folder)
    return folder


@pytest.fixture
def released(release_folder):
    """The arguments that make `durak` or `host` start the release instead."""
    command = (sys.executable, "-P", str(release_folder / "tests" / "seeded.py"))
    return {"command": command, "env": {"PYTHONPATH": release_folder}}
