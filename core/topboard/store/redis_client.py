"""Reaching Redis by URL: one server, a Cluster, or the master that Sentinels name."""

import asyncio
import re
from collections.abc import Awaitable
from copy import copy
from dataclasses import dataclass
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.cluster import ClusterNode, RedisCluster
from redis.asyncio.connection import parse_url
from redis.asyncio.retry import Retry
from redis.asyncio.sentinel import Sentinel
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException, RedisError

from topboard.errors import InputError
from topboard.store.interface import StoreError

_TIMEOUT_S = 10  # longer than any blocking read
_CONNECT_S = 3
_MOST_CONNECTIONS = 10_000  # blocking reads, one or two for each active tournament
_SPREAD = re.compile(r"(rediss?)\+(cluster|sentinel)://(?:([^/?]*)@)?([^/?]*)([^?]*)(?:\?(.*))?")
_OVERRULED = ("decode_responses", "legacy_responses", "encoding", "socket_timeout")
_TLS_OPTIONS = ("ssl_ca_certs", "ssl_certfile", "ssl_keyfile")


@dataclass(frozen=True, slots=True)
class Clients:
    commands: Any
    waiting: Any  # for blocking reads, which must never hold up a command
    sentinels: Any = None

    async def primaries(self) -> list[dict[str, Any]]:
        """For each server that takes writes, the keywords that send a command to it."""
        if not isinstance(self.commands, RedisCluster):
            return [{}]
        await guarded(self.commands.initialize())
        return [{"target_nodes": node} for node in self.commands.get_primaries()]

    async def close(self) -> None:
        for client in filter(None, (self.commands, self.waiting, self.sentinels)):
            await client.aclose()


class _Sentinels(Sentinel):
    async def discover_master(self, service_name: str) -> Any:
        """redis-py moves the Sentinel that answers to the front of its list, and loses one if two searches overlap."""
        search = copy(self)
        search.sentinels = list(self.sentinels)
        address = await Sentinel.discover_master(search, service_name)
        self.sentinels = search.sentinels
        return address


def clients_for(url: str) -> Clients:
    """No call is retried: a caller must learn of a lost connection, since the server may have lost writes."""
    options: dict[str, Any] = {
        "socket_timeout": None,
        "socket_connect_timeout": _CONNECT_S,
        "retry": Retry(NoBackoff(), 0),
    }
    try:
        if not re.match(r"(rediss?(\+cluster|\+sentinel)?|unix)://", url):
            raise ValueError("one starts with redis://, rediss://, unix://, redis+cluster:// or redis+sentinel://")
        if not url.startswith("unix") and re.search(r"://.*[/?#].*@", url):
            raise ValueError("escape / ? # and @ in a password, as %2F %3F %23 and %40")
        if spread := _SPREAD.fullmatch(url):
            return _spread_clients(spread, options)
        return Clients(_single_client(url, options, 32), _single_client(url, options, _MOST_CONNECTIONS))
    except ValueError as error:
        raise InputError(f"That is not a Redis URL: {str(error).rstrip('.')}.") from None


def _single_client(url: str, options: dict[str, Any], most: int) -> Redis:
    """A URL may be shared with other programs, so what it says of the shape of replies and of waiting is overruled."""
    given: dict[str, Any] = {name: value for name, value in parse_url(url).items() if name not in _OVERRULED}
    if given.get("protocol") == 3:  # redis-py speaks it anyway, but changes the replies' shapes when it is asked to
        del given["protocol"]
    pool: Any = BlockingConnectionPool(**{"max_connections": most, **options, **given})
    try:
        pool.make_connection()  # which connects to nothing yet
    except (TypeError, RedisError) as error:
        raise ValueError(f"redis-py does not take its options: {error}") from None
    return Redis.from_pool(pool)


def _spread_clients(url: re.Match[str], options: dict[str, Any]) -> Clients:
    scheme, kind, login, hosts, path, query = url.groups("")
    given = dict(parse_qsl(query))
    tls = {"ssl": True, **{k: given.pop(k) for k in _TLS_OPTIONS if k in given}} if scheme == "rediss" else {}
    watchers = {k: given.pop(f"sentinel_{k}", None) for k in ("username", "password")} if kind == "sentinel" else {}
    if given:
        raise ValueError(f"it has no option {next(iter(given))}")
    username, _, password = map(unquote, login.partition(":"))
    options = {**options, **tls, "username": username or None, "password": password or None}
    options["max_connections"] = _MOST_CONNECTIONS  # these pools raise at their limit, and do not wait
    name, _, database = unquote(path).strip("/").partition("/")
    if kind == "cluster":
        if name not in ("", "0"):
            raise ValueError("a Cluster has no database but 0")
        # Only a timeout of its own makes redis-py look for the successor of a node that hangs.
        options.update(socket_timeout=_TIMEOUT_S - 2, require_full_coverage=False)
        seeds = _addresses(hosts, 6379)
        return Clients(*(RedisCluster(startup_nodes=[ClusterNode(*at) for at in seeds], **options) for _ in range(2)))
    if not name or not re.fullmatch("[0-9]*", database):
        raise ValueError("name the master after the Sentinels, as in redis+sentinel://a:26379,b:26379/mymaster")
    asking = {**watchers, **tls, "socket_timeout": 1, "socket_connect_timeout": 1}
    sentinels: Any = _Sentinels(_addresses(hosts, 26379), sentinel_kwargs=asking, db=int(database or 0), **options)
    return Clients(sentinels.master_for(name), sentinels.master_for(name), sentinels)


def _addresses(hosts: str, usual_port: int) -> list[tuple[str, int]]:
    found = []
    for host in hosts.split(","):
        address = urlsplit(f"//{host}")
        if not address.hostname:
            raise ValueError("a host is missing")
        found.append((address.hostname, address.port or usual_port))
    return found


def without_secrets(url: str) -> str:
    """The URL as it may be printed."""
    return re.sub(r"(?<=://).*@", "", url).partition("?")[0]


async def guarded(call: Awaitable[Any]) -> Any:
    """The call's answer in good time, or StoreError."""
    task = asyncio.current_task()
    assert task is not None
    cancelled = task.cancelling()
    try:
        async with asyncio.timeout(_TIMEOUT_S):
            return await call
    except (RedisError, RedisClusterException, OSError) as error:
        raise StoreError(f"Redis: {str(error) or 'no answer'}") from error
    except asyncio.CancelledError as error:  # uvloop reports a cancelled socket operation this way too
        raise StoreError("Redis: the connection was given up") from error
    finally:
        # The caller's own cancellation always wins. redis-py's asyncio.wait_for can swallow it in Python 3.11.
        if task.cancelling() > cancelled:
            raise asyncio.CancelledError
