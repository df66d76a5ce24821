from tests.phones.conftest import no_grace  # noqa: F401
