-- Whether this Redis holds a ledger that can be believed, and what time it is.

local call, format, match, tonumber = redis.call, string.format, string.match, tonumber

-- Records are fields joined by US, which no id or name may contain.
local US = '\31'
local function fields(n)
  return '^' .. string.rep('([^\31]*)\31', n - 1) .. '(.*)$'
end

local time = call('TIME')
local nowUs = time[1] * 1000000 + time[2]
local now = math.floor(nowUs / 1000)

-- A restart or failover can bring back older state that looks valid, but never under the same id.
local replid = match(call('INFO', 'replication'), 'master_replid:(%x+)')
local stored = call('HMGET', KEY.state, 'replid', 'epoch', 'rank', 'nonce')
local ours = stored[1] == replid

-- epoch is nil while the ledger is closed.
local epoch = ours and tonumber(stored[3]) and tonumber(stored[2]) or nil

local function closedBy(nonce)
  return ours and stored[4] == nonce
end

local CLOSED = redis.error_reply('CLOSED the ledger is closed')
local OVERTAKEN = redis.error_reply('OVERTAKEN the ledger was emptied or closed again')
