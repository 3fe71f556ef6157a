"""A Redis Cluster, and a master with a replica and Sentinels, as real processes on loopback."""

import time
from contextlib import ExitStack, contextmanager, suppress
from types import SimpleNamespace
from urllib.parse import quote

from redis import RedisError

from tests.support.processes import RedisProcess, free_port

PASSWORD = "p@ss/word:1"
SENTINEL_PASSWORD = "the&other"
_PEERS = ("--masterauth", PASSWORD, "--repl-diskless-sync-delay", 0)


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        with suppress(RedisError):
            if condition():
                return
        time.sleep(0.05)
    raise TimeoutError("Redis never came to that state")


def in_step(replica, master):
    """Wait until the replica has all that the master had."""
    written = master.client.info("replication")["master_repl_offset"]
    wait_for(lambda: replica.client.info("replication").get("master_link_status") == "up")
    wait_for(lambda: replica.client.info("replication")["slave_repl_offset"] >= written)


def _url(kind, nodes, rest=""):
    return f"redis+{kind}://:{quote(PASSWORD, safe='')}@{','.join(f'127.0.0.1:{n.port}' for n in nodes)}{rest}"


@contextmanager
def cluster(*, replicas=False):
    """Three masters, and a replica of each if asked."""
    with ExitStack() as stack:
        nodes, buses = [], []
        for _ in range(6 if replicas else 3):
            buses.append(free_port())
            settings = ("--cluster-enabled", "yes", "--cluster-port", buses[-1], "--cluster-node-timeout", 2000)
            nodes.append(stack.enter_context(RedisProcess(*settings, *_PEERS, password=PASSWORD)))
        for node, (first, last) in zip(nodes, [(0, 5460), (5461, 10922), (10923, 16383)], strict=False):
            node.call("CLUSTER", "ADDSLOTSRANGE", first, last)
        for node in nodes:
            for other, bus in zip(nodes, buses, strict=True):
                node.call("CLUSTER", "MEET", "127.0.0.1", other.port, bus)
        for master, replica in zip(nodes, nodes[3:], strict=False):
            wait_for(lambda m=master, r=replica: r.call("CLUSTER", "REPLICATE", m.call("CLUSTER", "MYID")))
        for master, replica in zip(nodes, nodes[3:], strict=False):
            in_step(replica, master)
        wait_for(lambda: all(b"cluster_state:ok" in node.call("CLUSTER", "INFO") for node in nodes))
        wait_for(lambda: all(node.call("CLUSTER", "NODES").count(b"slave") == len(nodes) - 3 for node in nodes))
        yield SimpleNamespace(url=_url("cluster", nodes[:3]), masters=nodes[:3], replicas=nodes[3:])


@contextmanager
def sentinels():
    with ExitStack() as stack:
        master = stack.enter_context(RedisProcess(*_PEERS, password=PASSWORD))
        replica = stack.enter_context(RedisProcess(*_PEERS, "--replicaof", "127.0.0.1", master.port, password=PASSWORD))
        in_step(replica, master)
        config = (
            f"sentinel monitor club 127.0.0.1 {master.port} 2\nsentinel auth-pass club {PASSWORD}\n"
            "sentinel down-after-milliseconds club 2000\nsentinel failover-timeout club 3000\n"
        )
        watchers = [
            stack.enter_context(RedisProcess("--sentinel", password=SENTINEL_PASSWORD, config=config)) for _ in range(3)
        ]
        for watcher in watchers:
            wait_for(lambda w=watcher: w.client.sentinel_master("club")["num-other-sentinels"] == 2)
            wait_for(lambda w=watcher: w.client.sentinel_slaves("club")[0]["master-link-status"] == "ok")
        url = _url("sentinel", watchers, f"/club?sentinel_password={quote(SENTINEL_PASSWORD)}")
        yield SimpleNamespace(url=url, master=master, replica=replica, watchers=watchers)
