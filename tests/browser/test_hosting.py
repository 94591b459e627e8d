"""The app behind a proxy, and the harness's watch on the server's warnings."""

import http.client
import sys

import pytest
from playwright.sync_api import expect

from benchmarks.harness import Server
from core.project.project import PAGES
from tests.browser.proxy import PREFIX, StrippingProxy
from ui.server import components


def test_the_player_works_behind_a_proxy_that_strips_a_prefix(server, new_lab):
    with StrippingProxy(server.port) as proxy:
        lab = new_lab(proxy.url)
        refused = []
        lab.page.on("response", lambda r: r.ok or "/lab/" not in r.url or refused.append(r.url))
        lab.open("step").go_to("Playground")
        # Training and validation, and for the accuracy also the baseline.
        expect(lab.page.locator("[data-curves='2']")).to_have_count(1)
        expect(lab.page.locator("[data-curves='3']")).to_have_count(1)
        assert lab.address.startswith(f"{proxy.url}/?")
        preloaded = lab.page.locator("link[rel=modulepreload][href*='lab/']").evaluate_all(
            "links => links.map((link) => new URL(link.href).pathname)"
        )
        assert [path.startswith(f"{PREFIX}/lab/") for path in preloaded] == [True]
        assert refused == proxy.outside_prefix == []


def test_every_page_preloads_the_player_with_headers_far_below_the_4k_of_nginx(server):
    connection = http.client.HTTPConnection("127.0.0.1", server.port)
    for page in ("", *PAGES):
        connection.request("GET", f"/{page}")
        response = connection.getresponse()
        html = response.read().decode()
        assert len(response.headers.as_bytes()) < 500
        assert components.address("app.js") in html
    connection.close()


@pytest.mark.parametrize(
    "use",
    [
        "warnings.warn('old', type('Library4Warning', (DeprecationWarning,), {}))",
        "warnings.warn('old', FutureWarning)",
        "from streamlit import deprecation_util as d; d.show_deprecation_warning("
        "d.make_deprecated_name_warning('old', 'new', '2030-01-01'), show_in_browser=False)",
    ],
    ids=["subclass", "future", "streamlit"],
)
def test_a_server_that_uses_something_deprecated_fails_its_test(use):
    code = f"""
import socket, sys, time, warnings
warnings.warn('unrelated')
{use}
listener = socket.create_server(('127.0.0.1', int(sys.argv[1].split('=')[1])))
time.sleep(60)
"""
    with pytest.raises(RuntimeError, match=r"deprecated: .*old") as caught:  # noqa: SIM117
        with Server([sys.executable, "-c", code]):
            pass
    assert "unrelated" not in str(caught.value)
