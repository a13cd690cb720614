-- The steps of a rebuild. All but close check the nonce, since an old attempt may still be running.
-- ARGV: the step, the nonce, and the step's own arguments:
--   close    an epoch, to close only that one; or 0
--   wipe     keys to delete
--   pairs    two a schedule: its field, and pairs to add to it
--   counts   two a counter: its name, and how much to add
--   waiters  three a pair: course, user, rank
--   set      three a field: its hash, its name, its value
--   open     the epoch, and the rank before its first
-- Returns 1.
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
elseif step == 'pairs' then
  for i = 3, #ARGV, 2 do
    call('HSET', KEY.schedules, ARGV[i], (call('HGET', KEY.schedules, ARGV[i]) or '0') .. ARGV[i + 1])
  end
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
  call('HDEL', KEY.state, 'nonce', 'closed')
end
return 1
