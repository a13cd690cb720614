-- Whether this Redis holds a ledger that can be believed, and what time it is.

local call, format, match, tonumber = redis.call, string.format, string.match, tonumber

-- Fields are joined by US, and lists of them by RS. No id or name may contain either.
local US, RS = '\31', '\30'

local time = call('TIME')
local nowUs = time[1] * 1000000 + time[2]
local now = math.floor(nowUs / 1000)

-- A restart or failover can bring back older state that looks valid, but never under the same id.
local replid = match(call('INFO', 'replication'), 'master_replid:(%x+)')
local state = call('HMGET', KEY.state, 'format', 'replid', 'nonce', 'epoch', 'rank', 'catalog', 'version', 'keysSince')
local ours = tonumber(state[1]) == FORMAT and state[2] == replid

-- Not CLOSED, or two releases would rebuild in turn.
if (tonumber(state[1]) or 0) > FORMAT then
  return redis.error_reply('OUTDATED the ledger is in format ' .. state[1] .. ': upgrade this process')
end

-- epoch is nil while the ledger is closed.
local lastRank, catalogVersion, lastVersion, keysSince = tonumber(state[5]), tonumber(state[6]), tonumber(state[7]), tonumber(state[8])
local epoch = ours and lastRank and catalogVersion and lastVersion and keysSince and tonumber(state[4]) or nil

local function closedBy(nonce)
  return ours and state[3] == nonce
end

local CLOSED = redis.error_reply('CLOSED the ledger is closed')
local OVERTAKEN = redis.error_reply('OVERTAKEN the ledger was emptied or closed again')
