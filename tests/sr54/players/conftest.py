from tests.sr54.phones.conftest import no_grace  # noqa: F401
