-- Copies Postgres's rows into the ledger, for pairs whose pending change they have caught up with.
-- ARGV: four a pair: the pair, the newest rank that Postgres has applied or voided, and the row's
--       state and rank. With no pairs it only fills.
-- Returns {pairs settled, promotions, courses left to fill}.
if not epoch then
  return CLOSED
end

local PAIR = fields(2)

local function copyRow(pair, state, rank, own)
  local courseId, user = match(pair, PAIR)
  local before = stateOf(user, courseId)
  hold(user, courseId, state == 'C')
  if isWaiting(state) then
    joinWaitlist(user, courseId, rank)
    -- The ledger's own copy also remembers why the student was passed over.
    if not own then
      call('HSET', KEY.student .. user, courseId, state)
      reconsider(user)
    end
    return
  end
  call('ZREM', KEY.waitlist .. courseId, user)
  if state == 'C' then
    call('HSET', KEY.student .. user, courseId, state)
    return
  end
  call('HDEL', KEY.student .. user, courseId)
  if before == 'C' then
    reconsider(user)
  end
  if call('EXISTS', KEY.waitlist .. courseId) == 1 then
    markUnfilled(courseId)
  end
end

return stamping(function()
  local names, settled = {}, {}
  for i = 1, #ARGV, 4 do
    names[#names + 1] = ARGV[i]
  end
  local pending = #names > 0 and call('HMGET', KEY.pending, unpack(names)) or {}
  for n, change in ipairs(pending) do
    local i = n * 4 - 3
    local rank = change and match(change, '^%d+')
    if rank and tonumber(rank) <= tonumber(ARGV[i + 1]) then
      -- Most often the row is this very change taking a seat, which the ledger already shows.
      local own = rank == ARGV[i + 3]
      if not own or ARGV[i + 2] ~= 'C' then
        copyRow(ARGV[i], ARGV[i + 2], ARGV[i + 3], own)
      end
      settled[#settled + 1] = ARGV[i]
    end
  end
  if #settled > 0 then
    call('HDEL', KEY.pending, unpack(settled))
  end
  fillMarked()
  return { #settled, promotions, call('SCARD', KEY.unfilled) }
end)
