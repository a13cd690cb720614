-- The steps of a rebuild. All but close check the nonce, since an old attempt may still be running.
-- ARGV: the step, the nonce, and the step's own arguments:
--   close     an epoch, to close only that one; or 0
--   wipe      keys to delete
--   keys      two an idempotency key: its digest, and its answer
--   prepared  the journal's row up to which the keys are loaded
--   progress  none
--   pairs     two a schedule: its field, which comes once in a call, and pairs to add to it
--   counts    two a counter: its name, and how much to add
--   waiters   three a pair: course, user, rank
--   set       three a field: its hash, its name, its value
--   open      the epoch, and the rank before its first
-- Returns 1, but for progress: the row that prepared gave, or an empty string.
local step, nonce = ARGV[1], ARGV[2]
if step == 'close' then
  if ARGV[3] == '0' or epoch == tonumber(ARGV[3]) then
    call('DEL', KEY.state)
    call('HSET', KEY.state, 'format', FORMAT, 'replid', replid, 'nonce', nonce, 'closed', ARGV[3])
    call('SET', KEY.format1, 'The ledger is in format ' .. FORMAT)
  end
elseif not closedBy(nonce) then
  return OVERTAKEN
elseif step == 'wipe' then
  call('UNLINK', unpack(ARGV, 3))
elseif step == 'keys' then
  call('HSET', KEY.oldKeys, unpack(ARGV, 3))
elseif step == 'prepared' then
  call('HSET', KEY.state, 'prepared', ARGV[3])
elseif step == 'progress' then
  return call('HGET', KEY.state, 'prepared') or ''
elseif step == 'pairs' then
  local fields = {}
  for i = 3, #ARGV, 2 do
    fields[#fields + 1] = ARGV[i]
  end
  for i, before in ipairs(call('HMGET', KEY.schedules, unpack(fields))) do
    ARGV[2 * i + 2] = (before or '0') .. ARGV[2 * i + 2]
  end
  call('HSET', KEY.schedules, unpack(ARGV, 3))
elseif step == 'counts' then
  for i = 3, #ARGV, 2 do
    call('HINCRBY', KEY.counters, ARGV[i], ARGV[i + 1])
  end
elseif step == 'waiters' then
  for i = 3, #ARGV, 3 do
    call('ZADD', KEY.waitlist .. ARGV[i], ARGV[i + 2], ARGV[i + 1])
    call('SADD', KEY.waitlisted, ARGV[i])
  end
elseif step == 'set' then
  for i = 3, #ARGV, 3 do
    call('HSET', ARGV[i], ARGV[i + 1], ARGV[i + 2])
  end
elseif step == 'open' then
  reconsiderAll()
  call('HSET', KEY.state, 'epoch', ARGV[3], 'rank', ARGV[4], 'catalog', 0, 'version', 0, 'keysSince', time[1])
  call('HDEL', KEY.state, 'nonce', 'closed', 'prepared')
end
return 1
