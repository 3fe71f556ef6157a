"""`start`, as real processes, with a script in the browser's place."""

import asyncio
import json
import os
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import unquote

import pytest

from tests.support.processes import TOPBOARD, free_port, started, topboard
from topboard.errors import InputError
from topboard_clients.api import call
from topboard_server.hosting.instance import usual_port


class Laptop:
    def __init__(self, folder):
        self.data, self._opened, browser = folder / "data", folder / "opened", folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> {self._opened}\n')
        browser.chmod(0o700)
        self._opened.touch()
        self.port = free_port()
        self.options = "--host", "127.0.0.1", "--port", str(self.port), "--data", str(self.data)
        # With no Redis on PATH it is a volunteer's laptop, and with no bus it cannot be kept awake.
        self.env = {**os.environ, "BROWSER": str(browser), "PATH": "", "DBUS_SESSION_BUS_ADDRESS": "", "DISPLAY": ""}

    def running(self, command="start"):
        return started(command, *self.options, until="Director", env=self.env, stderr=subprocess.PIPE)

    def start_again(self):
        return topboard("start", *self.options, env=self.env)

    async def links(self, count):
        async with asyncio.timeout(60):
            while len(links := self._opened.read_text().split()) < count:
                await asyncio.sleep(0.05)
        return links


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path)


@contextmanager
def serving(laptop, command="start"):
    with laptop.running(command) as server, server.stderr:
        yield server


async def test_each_start_opens_the_directors_page_and_a_crash_changes_nothing(laptop):
    url = f"http://127.0.0.1:{laptop.port}"
    with serving(laptop) as server:
        (link,) = await laptop.links(1)
        assert server.lines[-1] == f"Director: {link}\n"
        key = unquote(link.removeprefix(f"{url}/director#key="))
        await call(url, key, "tournaments", {"id": "a", "name": "Club night"}, patience_s=10)
        again = laptop.start_again()
        assert (again.returncode, again.stdout.splitlines()[0]) == (0, "Topboard is already running.")
        assert await laptop.links(2) == [link] * 2
        os.killpg(server.pid, signal.SIGKILL)
        assert server.stderr.read() == ""
    assert "cannot be kept awake" in (laptop.data / "topboard.log").read_text("utf-8")

    with ExitStack() as stack:  # a double click too many, and the crash has left its note behind
        command = [*TOPBOARD, "start", *laptop.options]
        both = [stack.enter_context(subprocess.Popen(command, env=laptop.env, stdout=subprocess.DEVNULL)) for _ in "12"]
        for each in both:
            stack.callback(each.terminate)
        assert await laptop.links(4) == [link] * 4
        listed = await call(url, key, "tournaments", patience_s=0)
        assert [each["name"] for each in listed["tournaments"]] == ["Club night"]
    assert [each.returncode for each in both if each.returncode not in (0, -signal.SIGTERM)] == []
    assert not (laptop.data / "running.json").exists()


async def test_a_start_finds_serve_too_but_does_not_pass_an_older_release_off_as_itself(laptop):
    with serving(laptop, "serve") as server:
        assert laptop.start_again().returncode == 0
        assert await laptop.links(1) == [server.lines[-1].split()[1]]
        note = laptop.data / "running.json"
        note.write_text(json.dumps({**json.loads(note.read_text()), "version": "0.0.1"}))
        refused = laptop.start_again()
        assert refused.returncode == 2
        assert "Topboard 0.0.1 is running. Close its window" in refused.stderr


def test_a_port_that_another_program_has_is_passed_over_and_the_new_one_is_kept(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        taken = other.getsockname()[1]
        with pytest.raises(InputError, match=f"No port from {taken} to {taken} is free"):
            usual_port(tmp_path, "127.0.0.1", range(taken, taken + 1))
        port, warning = usual_port(tmp_path, "127.0.0.1", ports := range(taken, taken + 50))
    assert port in ports[1:]
    assert f"another program has port {taken}" in warning
    assert usual_port(tmp_path, "127.0.0.1", ports) == (port, None)
