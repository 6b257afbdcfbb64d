from tests.cli.conftest import durak

__all__ = ["durak"]
