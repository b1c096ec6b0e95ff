import pytest

from analyzer.club.store import Club


@pytest.fixture
def club(tmp_path):
    return Club(tmp_path / "club.sqlite", create=True)
