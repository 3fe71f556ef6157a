"""The store on Redis 7 or Valkey. A tournament's keys share a hash tag, and no call spans two tournaments."""

import hashlib
import secrets
import time
from collections.abc import Mapping, Sequence
from typing import Any

from redis.asyncio.cluster import RedisCluster
from redis.exceptions import NoScriptError, OutOfMemoryError, ResponseError

from topboard.errors import InputError
from topboard.store import redis_scripts as lua
from topboard.store.format import FORMAT, check_format
from topboard.store.interface import (
    RECORD_WRITES_KEPT,
    Cursor,
    Ends,
    Head,
    InboxItem,
    LogEntry,
    News,
    RecordChanges,
    RestoredError,
    StoreError,
)
from topboard.store.redis_batch import CallBatcher
from topboard.store.redis_client import clients_for, guarded
from topboard.wire.codec import pack, to_json, unpack

_TOURNAMENTS = "topboard:tournaments"
_REQUESTED = "topboard:summoned"
_FORMAT = "topboard:format"
_BATCH = 500
_ROOM_AFTER_FULL = 2**20
_ROUTINE = (lua.EPOCH, lua.LEASE, lua.SHARE_PRESENCE)
_DIGESTS = {
    source: hashlib.sha1(source.encode(), usedforsecurity=False).hexdigest()
    for name, source in vars(lua).items()
    if name[0].isupper()
}


def _key(tournament: str, name: str) -> str:
    return f"topboard:{{{tournament}}}:{name}"


def _record_keys(collection: str) -> list[str]:
    return [_key(f"records:{collection}", name) for name in ("records", "writes")]


def _position(stream_id: bytes) -> int:
    return int(stream_id[2:])  # every id is 0-N


def _fields(entry: LogEntry) -> tuple[object, ...]:
    return entry.position, entry.token, entry.inbox, entry.verdicts, entry.facts


class RedisStore:
    def __init__(self, url: str) -> None:
        self._clients = clients_for(url)
        self._redis = self._clients.commands
        self._batcher = None if isinstance(self._redis, RedisCluster) else CallBatcher(self._redis)
        self._was_full = False

    async def _script(self, source: str, keys: Sequence[str], *args: object) -> Any:
        async def call() -> Any:
            if source in _ROUTINE and self._batcher and self._batcher.is_busy():
                answer = await self._batcher.call("EVALSHA", _DIGESTS[source], len(keys), *keys, *args)
                if not isinstance(answer, Exception):  # which the call below meets again, and deals with
                    return answer
            try:
                return await self._redis.evalsha(_DIGESTS[source], len(keys), *keys, *args)
            except NoScriptError:  # SCRIPT LOAD would need every node of a Cluster to be up
                return await self._redis.eval(source, len(keys), *keys, *args)

        try:
            return await guarded(call())
        except StoreError as error:
            self._was_full |= isinstance(error.__cause__, OutOfMemoryError)
            raise

    async def _run(self, source: str, tournament: str, keys: Sequence[str], *args: object) -> bool:
        return bool(await self._script(source, [_key(tournament, key) for key in keys], *args))

    async def prepare(self) -> None:
        found = int(await guarded(self._redis.get(_FORMAT)) or 0)
        check_format(found, "The data in this Redis")
        if found < FORMAT:
            await guarded(self._redis.set(_FORMAT, FORMAT))

    async def verify(self) -> None:
        """Redis reads its files as it starts."""

    async def check(self) -> None:
        await self._epoch(_REQUESTED)

    async def epoch(self, tournament: str) -> str:
        return await self._epoch(_key(tournament, "log"))

    async def _epoch(self, key: str) -> str:
        # Closing sockets frees a little memory, which must not pass for recovery.
        was_full = self._was_full
        store_epoch = await self._script(lua.EPOCH, [key], _ROOM_AFTER_FULL if was_full else 0)
        if store_epoch is None:
            raise StoreError("Redis is out of memory.")
        if was_full:
            self._was_full = False
        return str(store_epoch.decode())

    async def warnings(self) -> list[str]:
        found = [each for node in await self._clients.primaries() for each in await self._warnings(node)]
        return list(dict.fromkeys(found))

    async def _warnings(self, node: dict[str, Any]) -> list[str]:
        version = str((await guarded(self._redis.info("server", **node)))["redis_version"])
        if int(version.split(".")[0]) < 7:
            raise InputError(f"This Redis is version {version}; Topboard needs 7 or later.")
        try:
            config = await guarded(self._redis.config_get("append*", "maxmemory*", **node))
        except StoreError as error:
            if isinstance(error.__cause__, ResponseError):
                return ["Redis will not show its settings, so it may not persist every write."]
            raise
        found = []
        if (config["appendonly"], config["appendfsync"]) != ("yes", "always"):
            found.append("Redis does not persist every write: set `appendonly yes` and `appendfsync always`.")
        if config["maxmemory"] != "0" and config["maxmemory-policy"] != "noeviction":
            found.append("Redis may evict keys: set `maxmemory-policy noeviction`.")
        return found

    async def close(self) -> None:
        await self._clients.close()

    async def register(self, tournament: str) -> None:
        newest = await guarded(self._redis.zrange(_TOURNAMENTS, -1, -1, withscores=True))
        order = max([time.time(), *(made + 0.001 for _, made in newest)])  # the clock may have been set back
        await guarded(self._redis.zadd(_TOURNAMENTS, {tournament: order}, nx=True))

    async def exists(self, tournament: str) -> bool:
        return await guarded(self._redis.zscore(_TOURNAMENTS, tournament)) is not None

    async def tournaments(self) -> list[str]:
        return [name.decode() for name in await guarded(self._redis.zrange(_TOURNAMENTS, 0, -1))]

    async def remove(self, tournament: str) -> None:
        names = "log", "inbox", "pages", "changes", "restores", "presence", "lease"
        await guarded(self._redis.delete(*(_key(tournament, name) for name in names)))
        await guarded(self._redis.srem(_REQUESTED, tournament))
        await guarded(self._redis.zrem(_TOURNAMENTS, tournament))

    async def read_records(self, collection: str, since: Head) -> RecordChanges:
        keys = _record_keys(collection)
        at, token, whole, flat = await self._script(lua.READ_RECORDS, keys, since.position, since.token)
        records = {name.decode(): body or None for name, body in zip(flat[::2], flat[1::2], strict=True)}
        return RecordChanges(Head(_position(at), token.decode()), records, bool(whole))

    async def write_records(self, collection: str, records: Mapping[str, bytes | None], after: Head | None) -> bool:
        flat = [part for name, body in records.items() for part in (name, body or b"")]
        write = secrets.token_hex(8), after.token if after else "*", RECORD_WRITES_KEPT, to_json(list(records))
        return bool(await self._script(lua.WRITE_RECORDS, _record_keys(collection), *write, *flat))

    async def append(self, tournament: str, commands: Sequence[bytes]) -> None:
        if not await self._run(lua.APPEND, tournament, ("inbox", "lease"), secrets.token_hex(8), *commands):
            await self.request_worker(tournament)

    async def _read(self, tournament: str, after: Mapping[str, int], wait_s: float) -> dict[str, list[Any]]:
        streams = {_key(tournament, name): f"0-{position}" for name, position in after.items()}
        client, block = (self._clients.waiting, max(1, round(wait_s * 1000))) if wait_s else (self._redis, None)
        reply = await guarded(client.xread(streams, count=_BATCH, block=block))
        return {key.decode().rpartition(":")[2]: entries for key, entries in reply or ()}

    async def read_inbox(self, tournament: str, after: int, wait_s: float = 0) -> list[InboxItem]:
        entries = (await self._read(tournament, {"inbox": after}, wait_s)).get("inbox", ())
        return [InboxItem(_position(at), item[b"nonce"].decode(), item[b"data"]) for at, item in entries]

    async def commit(self, tournament: str, entry: LogEntry, after_token: str, nonce: str | None) -> bool:
        return await self._run(lua.COMMIT, tournament, ("log", "inbox"), *_fields(entry), after_token, nonce or "")

    async def read_log(self, tournament: str, after: int) -> list[LogEntry]:
        return [
            LogEntry(_position(at), entry[b"token"].decode(), int(entry[b"inbox"]), entry[b"verdicts"], entry[b"facts"])
            for at, entry in (await self._read(tournament, {"log": after}, 0)).get("log", ())
        ]

    async def replace(
        self, tournament: str, log: Sequence[LogEntry], commands: Sequence[bytes], only_at: Ends | None
    ) -> bool:
        nonce, (*earlier, last) = secrets.token_hex(8), log
        staged = f"staged-{nonce}"  # a long log goes in piece by piece, so that other tournaments never wait for it
        for start in range(0, len(earlier), _BATCH):
            flat = [field for entry in earlier[start : start + _BATCH] for field in _fields(entry)]
            await self._run(lua.STAGE, tournament, (staged,), *flat)
        expected = (only_at.token, only_at.inbox) if only_at else ("", -1)
        keys = "log", "inbox", "pages", "restores", staged
        done = await self._run(lua.REPLACE, tournament, keys, *_fields(last), *expected, nonce, *commands)
        await self.request_worker(tournament)
        return done

    async def write_pages(self, tournament: str, token: str, pages: Mapping[str, bytes | None]) -> bool:
        flat = [part for name, body in pages.items() for part in (name, body or b"")]
        return await self._run(
            lua.WRITE_PAGES, tournament, ("log", "pages", "changes"), token, pack(list(pages)), *flat
        )

    async def read_pages(self, tournament: str, names: Sequence[str]) -> list[bytes | None]:
        return list(await guarded(self._redis.hmget(_key(tournament, "pages"), names))) if names else []

    async def page_names(self, tournament: str) -> list[str]:
        return [name.decode() for name in await guarded(self._redis.hkeys(_key(tournament, "pages")))]

    async def cursor(self, tournament: str) -> Cursor:
        keys = [_key(tournament, name) for name in ("log", "changes", "restores")]
        return Cursor(*map(_position, await self._script(lua.LAST_IDS, keys)))

    async def follow(self, tournament: str, cursor: Cursor, wait_s: float) -> News:
        after = {"restores": cursor.restores, "log": cursor.log, "changes": cursor.pages}
        streams = await self._read(tournament, after, wait_s)
        if "restores" in streams:
            raise RestoredError
        log, changes = streams.get("log", []), streams.get("changes", [])
        missed = bool(changes) and _position(changes[0][0]) != cursor.pages + 1
        return News(
            Cursor(
                _position(log[-1][0]) if log else cursor.log,
                _position(changes[-1][0]) if changes else cursor.pages,
                cursor.restores,
            ),
            [entry[b"verdicts"] for _, entry in log],
            None if missed else {name for _, change in changes for name in unpack(change[b"names"])},
        )

    async def share_presence(self, tournament: str, server: str, note: bytes, seconds: float) -> list[bytes]:
        keys = [_key(tournament, "presence")]
        return list(await self._script(lua.SHARE_PRESENCE, keys, server, note, round(seconds * 1000)))

    async def request_worker(self, tournament: str) -> None:
        await guarded(self._redis.sadd(_REQUESTED, tournament))

    async def workers_requested(self) -> list[str]:
        return [name.decode() for name in await guarded(self._redis.smembers(_REQUESTED))]

    async def lease(self, tournament: str, worker: str, seconds: float) -> bool:
        return await self._run(lua.LEASE, tournament, ("lease",), worker, round(seconds * 1000))

    async def release(self, tournament: str, worker: str, *, retire: bool = False) -> None:
        if retire:  # first, so that an append which finds no lease is not undone
            await guarded(self._redis.srem(_REQUESTED, tournament))
        if await self._run(lua.RELEASE, tournament, ("lease", "log", "inbox"), worker):
            await self.request_worker(tournament)
