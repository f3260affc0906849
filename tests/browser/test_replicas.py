"""docs/nginx.conf, run for real in front of two replicas on loopback."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from mlp.lessons.xor.state import XorState
from tests.support.driver import ROOT, Server, free_port

TEMPORARY = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


@pytest.fixture
def hall():
    """Yield the address, the two replicas, and a function that lists nginx's requests."""
    secret = {"STREAMLIT_SERVER_COOKIE_SECRET": "the same on both"}
    with (
        Server(**secret) as first,
        Server(**secret) as second,
        tempfile.TemporaryDirectory() as name,
    ):
        folder, port = Path(name), free_port()
        folder.chmod(0o755)  # under root, nginx's workers run as nobody
        site = (ROOT / "docs" / "nginx.conf").read_text()
        site = site.replace("8501", str(first.port)).replace("8502", str(second.port))
        site = site.replace("listen 80", f"listen 127.0.0.1:{port}").replace("/var/lib/nginx", name)
        (folder / "nginx.conf").write_text(
            f"daemon off; pid {name}/pid; events {{}} http {{"
            + "".join(f"{kind}_temp_path {name}/{kind};" for kind in TEMPORARY)
            + "log_format ours '$cookie_replica $upstream_addr $uri';"
            + f"access_log {name}/log ours;\n{site}}}"
        )
        program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
        nginx = subprocess.Popen([program, "-c", folder / "nginx.conf", "-e", folder / "errors"])
        try:
            while not (folder / "pid").exists():
                assert nginx.poll() is None, (folder / "errors").read_text()
            yield f"http://127.0.0.1:{port}", (first, second), (folder / "log").read_text
        finally:
            nginx.terminate()
            nginx.wait()


@pytest.mark.slow
def test_students_keep_to_a_replica_and_carry_on_at_the_other_when_it_stops(new_visitor, hall):
    url, replicas, log = hall
    visitor, scripts = new_visitor(url), []
    visitor.page.on(
        "response", lambda response: "/static/js/index" in response.url and scripts.append(response)
    )
    visitor.open("xor").type_exact("w00", 1.25)
    assert scripts[0].headers["content-encoding"] == "gzip"

    for _ in range(3):
        visitor.open(visitor.state(XorState))
    [cookie] = [found["value"] for found in visitor.context.cookies() if found["name"] == "replica"]
    lines = [line.split() for line in log().splitlines()]
    [address] = {line[1] for line in lines if line[0] == cookie and "/static/" not in line[-1]}
    [theirs] = [replica for replica in replicas if address.endswith(f":{replica.port}")]

    with visitor.acting():
        theirs.kill()
    visitor.select("Target", "OR")
    expect(visitor.stage).to_contain_text("OR:")
    visitor.type_exact("w11", -2)
    state = visitor.state(XorState)
    assert (state.parameters[0], state.parameters[3], state.gate) == (1.25, -2, 7)

    theirs.start()
    time.sleep(11)  # nginx tries a stopped replica again after 10 s
    visitor.click("Files")
    with visitor.page.expect_download() as started:
        visitor.page.get_by_role("button", name="Network file").click()
    visitor.page.get_by_role("tab", name="Open a file").click()
    with visitor.acting():
        visitor.page.locator("input[type=file]").set_input_files(started.value.path())
    expect(visitor.page.get_by_role("button", name="Open 2-2-1")).to_be_enabled()
