"""No message repeats a password, however the URL is mistyped or wherever it is put."""

import pytest

from tests.program import Program
from tests.store.alley import ALLEY, one_line

# Each names the test server's socket folder, so that none is tried on any other server.
URLS = [
    "postgresql://gm:quincemarmalade@/absent?host={host}",
    "postgres://gm:quincemarmalade@/absent?host={host}",
    "postgresql://gm@/absent?host={host}&password=quincemarmalade",
    "postgresql://gm:quince@marmalade@/absent?host={host}",
    "postgresql://gm:quince%25marmalade@/absent?host={host}",
    "postgresql://gm:quince%marmalade@/absent?host={host}",
    "postgresql://gm:quince/marmalade@/absent?host={host}",
    "postgresql://stranger:quincemarmalade@/postgres?host={host}",
    "postgresql://gm:quincemarmalade@/postgres?host={host}/absent",
    "postgresql://gm:quincemarmalade@/postgres?host={host}&sslmode=sometimes",
    "postgresql://gm:quincemarmalade@/postgres?host={host}&port=many",
    "postgresql://gm@/postgres?host={host}&pasword=quincemarmalade",
    "postgresql://gm:quincemarmalade/absent?host={host}",
    "postgresql:///gm:quincemarmalade@absent?host={host}",
    "postgresql:/gm:quincemarmalade@/absent?host={host}",
    "postgress://gm:quincemarmalade@/absent?host={host}",
    "gm:quincemarmalade@/absent?host={host}",
    "host={host} user=gm password=quincemarmalade dbname=absent",
    "host={host} user=gm password='quince marmalade",
    "host={host} user=gm password=quince marmalade",
    "postgresql://gm:quince%marmalade@%2Fabsent/absent",
    "mysql://gm:quincemarmalade@/absent",
]


def assert_kept(*said):
    for part in ("quince", "marmalade"):
        assert part not in "".join(said)


@pytest.fixture(autouse=True)
def confined(cluster, tmp_path, monkeypatch):
    """A URL whose host is misread falls back on the test server, and a path on a spare folder."""
    monkeypatch.setenv("PGHOST", str(cluster.folder))
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("url", URLS)
def test_a_url_that_fails_is_not_repeated(cluster, url):
    gm = Program(url.format(host=cluster.folder))
    assert_kept(one_line(gm.attempt("status")), gm.attempt("--json status").json["error"])


@pytest.mark.parametrize(
    "line",
    [
        "{url} status",
        "status {url}",
        "status --bd={url}",
        "status --at {url}",
        "replay {url}",
        "status --campaign {url}",
        "campaign use {url}",
        "run {url}",
    ],
)
@pytest.mark.parametrize(
    "url", [URLS[0], URLS[2], URLS[-1]], ids=["before the host", "as an option", "mysql"]
)
def test_a_url_in_the_wrong_place_is_not_repeated(gm, cluster, line, url):
    gm.play(ALLEY)
    assert_kept(gm.refusal(line.format(url=url.format(host=cluster.folder))))


def test_a_password_is_not_written_to_the_settings(cluster, home):
    Program(cluster.new_database().replace("gm@", "gm:quincemarmalade@")).play(ALLEY)
    files = [path for path in home.rglob("*") if path.is_file()]
    assert files
    assert_kept(*(f"{path.name} {path.read_text()}" for path in files))
