"""Real processes for tests. Each is ended by its own id."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from topboard_server.hosting.private_redis import find_redis

TOPBOARD = [sys.executable, "-m", "topboard_server"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class RedisProcess:
    def __init__(self, *settings, password=None, config=""):
        self.settings, self.password, self.config = [str(word) for word in settings], password, config

    def __enter__(self):
        self.folder = tempfile.TemporaryDirectory()
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = Redis("127.0.0.1", self.port, password=self.password, retry=Retry(NoBackoff(), 0))
        Path(self.folder.name, "redis.conf").write_text(self.config, encoding="utf-8")
        self.start()
        return self

    def __exit__(self, *error):
        self.kill()
        self.client.close()
        self.folder.cleanup()

    def start(self):
        settings = f"--bind 127.0.0.1 --port {self.port} --appendonly yes --appendfsync always".split()
        settings += ["--requirepass", self.password] if self.password else []
        command = [find_redis(), "redis.conf", *settings, *self.settings]
        self.process = subprocess.Popen(command, cwd=self.folder.name, stdout=subprocess.DEVNULL)
        while self.process.poll() is None:
            with suppress(RedisError):
                if self.client.ping():
                    return
            time.sleep(0.01)
        raise RuntimeError("Redis did not start")

    def call(self, *words):
        return self.client.execute_command(*words)

    def kill(self):
        self.process.kill()
        self.process.wait()


def topboard(*arguments, **options):
    """Run the command to its end."""
    command = [*TOPBOARD, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=200, check=False, **options)


def topboard_json(*arguments, **options):
    done = topboard(*arguments, "--json", **options)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@contextmanager
def started(*arguments, until, env=None, **options):
    """Run the command in a process group of its own. `lines` holds its output up to the line starting with `until`."""
    process = subprocess.Popen(
        [*TOPBOARD, *map(str, arguments)],
        stdout=subprocess.PIPE,
        encoding="utf-8",
        start_new_session=True,
        env={**os.environ, **(env or {})},
        **options,
    )
    try:
        process.lines = []
        while not (process.lines and process.lines[-1].startswith(until)):
            process.lines.append(process.stdout.readline())
            assert process.lines[-1], f"it ended after printing {process.lines}"
        yield process
    finally:
        process.terminate()
        with suppress(subprocess.TimeoutExpired):
            process.wait(10)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        process.stdout.close()
