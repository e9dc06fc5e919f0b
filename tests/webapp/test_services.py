import ssl

import pytest
from kombu import Connection
from redis import Redis

from webapp.services import database_settings, redis_url


@pytest.mark.parametrize(
    "url", ["rediss://host", "rediss://:pass@host/1?ssl_cert_reqs=CERT_REQUIRED&ssl_ca_certs=/a b"]
)
def test_both_clients_check_the_certificate_of_redis(url):
    assert Connection(redis_url(url)).ssl["ssl_cert_reqs"] == ssl.CERT_REQUIRED
    assert Redis.from_url(redis_url(url)).connection_pool.make_connection().cert_reqs == ssl.CERT_REQUIRED


@pytest.mark.parametrize("url", ["unix:///redis.sock", "sentinel://host", "redis://host?db=1", "localhost"])
def test_an_address_that_only_one_client_could_read_is_refused(url):
    with pytest.raises(SystemExit, match="REDIS_URL"):
        redis_url(url)


def test_the_address_of_the_database_overrides_the_timeouts(tmp_path):
    options = database_settings("postgres://svod@host/svod?connect_timeout=60", tmp_path)["OPTIONS"]
    assert (options["connect_timeout"], options["keepalives_idle"]) == (60, 10)
