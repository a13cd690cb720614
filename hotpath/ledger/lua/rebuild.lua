-- The steps of a rebuild. All but close check the nonce, since an old attempt may still be running.
-- ARGV: the step, the nonce, and the step's own arguments:
--   close  an epoch, to close only that one; or 0
--   wipe   keys to delete
--   pairs  six a pair: course, user, state, "1" if it holds a seat, its rank, its pending change or empty
--   keys   three an idempotency key: its digest, its outcome, when it expires in milliseconds
--   open   the epoch, and the rank before its first
-- Returns 1.
local step, nonce = ARGV[1], ARGV[2]
if step == 'close' then
  if ARGV[3] == '0' or epoch == tonumber(ARGV[3]) then
    call('DEL', KEY.state)
    call('HSET', KEY.state, 'replid', replid, 'nonce', nonce)
  end
elseif not closedBy(nonce) then
  return OVERTAKEN
elseif step == 'wipe' then
  call('UNLINK', unpack(ARGV, 3))
elseif step == 'pairs' then
  for i = 3, #ARGV, 6 do
    local courseId, user, state = ARGV[i], ARGV[i + 1], ARGV[i + 2]
    call('HSET', KEY.student .. user, courseId, state)
    if ARGV[i + 3] == '1' then
      hold(user, courseId, true)
    end
    if isWaiting(state) then
      joinWaitlist(user, courseId, ARGV[i + 4])
    end
    if ARGV[i + 5] ~= '' then
      call('HSET', KEY.pending, courseId .. US .. user, ARGV[i + 5])
    end
  end
elseif step == 'keys' then
  for i = 3, #ARGV, 3 do
    call('SET', KEY.key .. ARGV[i], ARGV[i + 1], 'PXAT', ARGV[i + 2])
  end
elseif step == 'open' then
  reconsiderAll()
  call('HSET', KEY.state, 'epoch', ARGV[3], 'rank', ARGV[4])
  call('HDEL', KEY.state, 'nonce')
end
return 1
