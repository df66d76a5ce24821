import pytest

pytest.register_assert_rewrite("tests.sr54.players.twins")
