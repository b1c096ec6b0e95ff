import pytest

from tests.dashboards.pad.room import open_room


@pytest.fixture
def room(tmp_path):
    with open_room(tmp_path) as opened:
        yield opened
