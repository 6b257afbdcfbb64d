import os
import shutil

import pytest

from durak_net.training import native


@pytest.fixture(scope="package")
def library():
    if os.name != "posix" or not shutil.which("cc"):
        pytest.skip("training needs a C compiler")
    return native.load()
