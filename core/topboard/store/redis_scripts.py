"""Lua for the writes that must be atomic.

`#!lua` makes Redis check key slots, and refuse a script up front when memory is full. A script has no
rollback, so each makes all its checks before its first write.
"""

_LOG_TAIL = """#!lua
local function tail(log)  -- the last entry's token and inbox position
  local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
  if last then return last[2][2], last[2][4] end
  return '', '0'
end
"""

# KEYS: inbox, lease. ARGV: nonce, commands.
APPEND = """#!lua
for i = 2, #ARGV do redis.call('XADD', KEYS[1], '0-*', 'nonce', ARGV[1], 'data', ARGV[i]) end
return redis.call('EXISTS', KEYS[2])
"""

# KEYS: log, inbox. ARGV: position, token, inbox position, verdicts, facts, the token before, nonce.
COMMIT = (
    _LOG_TAIL
    + """
local token = tail(KEYS[1])
if token == ARGV[2] then return 1 end
if token ~= ARGV[6] then return 0 end
local read = '0-' .. ARGV[3]
if ARGV[7] ~= '' then
  local item = redis.call('XRANGE', KEYS[2], read, read)[1]
  if not item or item[2][2] ~= ARGV[7] then return 0 end
end
redis.call('XADD', KEYS[1], '0-' .. ARGV[1], 'token', ARGV[2], 'inbox', ARGV[3], 'verdicts', ARGV[4], 'facts', ARGV[5])
redis.call('XTRIM', KEYS[2], 'MINID', read)
return 1
"""
)

# KEYS: log, pages, changes. ARGV: token, the names packed, then each name and body; an empty body removes.
WRITE_PAGES = (
    _LOG_TAIL
    + """
if tail(KEYS[1]) ~= ARGV[1] then return 0 end
for i = 3, #ARGV, 2 do
  if ARGV[i + 1] == '' then redis.call('HDEL', KEYS[2], ARGV[i])
  else redis.call('HSET', KEYS[2], ARGV[i], ARGV[i + 1]) end
end
redis.call('XADD', KEYS[3], 'MAXLEN', 32, '0-*', 'names', ARGV[2])
return 1
"""
)

# KEYS: staged. ARGV: position, token, inbox position, verdicts and facts of each entry. Left alone, it expires.
STAGE = """#!lua
for i = 1, #ARGV, 5 do
  redis.call('XADD', KEYS[1], '0-' .. ARGV[i],
    'token', ARGV[i + 1], 'inbox', ARGV[i + 2], 'verdicts', ARGV[i + 3], 'facts', ARGV[i + 4])
end
return redis.call('EXPIRE', KEYS[1], 600)
"""

# KEYS: log, inbox, pages, restores, staged. ARGV: the last entry as for STAGE; the token and the inbox position that
# are expected, or -1 for any; nonce; commands.
REPLACE = (
    _LOG_TAIL
    + """
local token, read = tail(KEYS[1])
local newest = redis.call('XREVRANGE', KEYS[2], '+', '-', 'COUNT', 1)[1]
local given = math.max(newest and tonumber(string.sub(newest[1], 3)) or 0, tonumber(read))
if ARGV[7] ~= '-1' and (token ~= ARGV[6] or given ~= tonumber(ARGV[7])) then
  redis.call('DEL', KEYS[5])
  return 0
end
if redis.call('XLEN', KEYS[5]) ~= ARGV[1] - 1 then return redis.error_reply('ERR the staged log was lost') end
redis.call('XADD', KEYS[4], 'MAXLEN', 1, '0-*', 'token', ARGV[2])  -- first: a blocked read hears of one stream only
local first = math.max(given, tonumber(ARGV[3])) + 1
redis.call('XADD', KEYS[5], '0-' .. ARGV[1], 'token', ARGV[2], 'inbox', first, 'verdicts', ARGV[4], 'facts', ARGV[5])
redis.call('PERSIST', KEYS[5])
redis.call('RENAME', KEYS[5], KEYS[1])
for i = 9, #ARGV do redis.call('XADD', KEYS[2], '0-' .. (first + i - 9), 'nonce', ARGV[8], 'data', ARGV[i]) end
redis.call('XTRIM', KEYS[2], 'MINID', '0-' .. first)
redis.call('DEL', KEYS[3])
return 1
"""
)

# KEYS: streams.
LAST_IDS = """#!lua flags=no-writes
local ids = {}
for i, stream in ipairs(KEYS) do
  local last = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
  ids[i] = last and last[1] or '0-0'
end
return ids
"""

# KEYS: lease. ARGV: worker, milliseconds. Keys expire by the wall clock, so after that is set back a dead worker's
# lease could last for hours. Whoever asks cuts it down; a holder who is alive renews it.
LEASE = """#!lua
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then
  redis.call('PEXPIRE', KEYS[1], ARGV[2], 'LT')
  return 0
end
redis.call('SET', KEYS[1], ARGV[1], 'PX', ARGV[2])
return 1
"""

# KEYS: lease, log, inbox. ARGV: worker. Says whether the tournament still needs a worker.
RELEASE = (
    _LOG_TAIL
    + """
local holder = redis.call('GET', KEYS[1])
if holder and holder ~= ARGV[1] then return 1 end
redis.call('DEL', KEYS[1])
local _, read = tail(KEYS[2])
return #redis.call('XRANGE', KEYS[3], '(0-' .. read, '+', 'COUNT', 1)
"""
)

# Keys: presence. Arguments: server, note, milliseconds. The clock is Redis's, since servers' clocks may differ.
# If it has been set back since the last note, all notes go, and those who are alive write theirs again.
SHARE_PRESENCE = """#!lua
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
if tonumber(redis.call('HGET', KEYS[1], ':written') or 0) > now then redis.call('DEL', KEYS[1]) end
if ARGV[2] == '' then
  redis.call('HDEL', KEYS[1], ARGV[1])
else
  redis.call('HSET', KEYS[1], ARGV[1], string.format('%015.0f', now + ARGV[3]) .. ARGV[2])
  redis.call('HSET', KEYS[1], ':written', string.format('%015.0f', now))
  if redis.call('PTTL', KEYS[1]) < tonumber(ARGV[3]) then redis.call('PEXPIRE', KEYS[1], ARGV[3]) end
end
local notes, all = {}, redis.call('HGETALL', KEYS[1])
for at = 1, #all, 2 do
  if tonumber(string.sub(all[at + 1], 1, 15)) > now then
    notes[#notes + 1] = string.sub(all[at + 1], 16)
  elseif all[at] ~= ':written' then
    redis.call('HDEL', KEYS[1], all[at])
  end
end
return notes
"""

# KEYS: any on the node. ARGV: bytes that must be free. It writes nothing, but is refused wherever a write would be.
# Redis takes a new replication id whenever it starts, or becomes a master.
EPOCH = """#!lua
if ARGV[1] ~= '0' then
  local memory = redis.call('INFO', 'memory')
  local function figure(name) return tonumber(string.match(memory, '\\n' .. name .. ':(%d+)')) end
  local used = figure('used_memory') - figure('mem_not_counted_for_evict')
  if figure('maxmemory') > 0 and used + ARGV[1] > figure('maxmemory') then return false end
end
return string.match(redis.call('INFO', 'replication'), 'master_replid:(%x+)')
"""

# KEYS: records, writes. ARGV: token, the token before or * for any, the writes to keep, the names as JSON, then each
# name and body; an empty body removes.
WRITE_RECORDS = """#!lua
local last = redis.call('XREVRANGE', KEYS[2], '+', '-', 'COUNT', 1)[1]
if ARGV[2] ~= '*' and (last and last[2][2] or '') ~= ARGV[2] then return 0 end
for i = 5, #ARGV, 2 do
  if ARGV[i + 1] == '' then redis.call('HDEL', KEYS[1], ARGV[i])
  else redis.call('HSET', KEYS[1], ARGV[i], ARGV[i + 1]) end
end
redis.call('XADD', KEYS[2], 'MAXLEN', ARGV[3], '0-*', 'token', ARGV[1], 'names', ARGV[4])
return 1
"""

# KEYS: records, writes. ARGV: the position and the token last seen. Gives the latest write's id and token, whether
# the answer is whole, and names and bodies in turn.
READ_RECORDS = """#!lua flags=no-writes
local last = redis.call('XREVRANGE', KEYS[2], '+', '-', 'COUNT', 1)[1]
if not last then return {'0-0', '', 1, {}} end
local writes = ARGV[1] == '0' and {} or redis.call('XRANGE', KEYS[2], '0-' .. ARGV[1], '+')
if not writes[1] or writes[1][2][2] ~= ARGV[2] then return {last[1], last[2][2], 1, redis.call('HGETALL', KEYS[1])} end
local found, seen = {}, {}
for i = 2, #writes do
  for _, name in ipairs(cjson.decode(writes[i][2][4])) do
    if not seen[name] then
      seen[name] = true
      found[#found + 1] = name
      found[#found + 1] = redis.call('HGET', KEYS[1], name) or ''
    end
  end
end
return {last[1], last[2][2], 0, found}
"""
