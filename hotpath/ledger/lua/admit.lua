-- Decides many requests in one call: token bucket, identity, idempotency key, rules, seat.
-- ARGV: the epoch of the caller's lease, a token's refill time in microseconds, the burst, then
--       one record a request: flags, actor, user, course, replaces, key, fingerprint, cause, reason.
--       Flags: d drop, w willing to wait, t take a token.
-- Returns {decisions, promotions}. A decision is a code and a detail; for a status, the detail is the change.
if epoch ~= tonumber(ARGV[1]) then
  return CLOSED
end

local REQUEST, OUTCOME = fields(9), fields(3)
local KEY_SECONDS = '86400'
local ACCEPTED = { CONFIRMED = true, WAITLISTED = true, CANCELLED = true }
local refillUs, burst = tonumber(ARGV[2]), tonumber(ARGV[3])
local find = string.find

-- The first answer under a key, with its change if that may not have reached the log.
local function repeated(outcome, key, fingerprint, pair)
  local first, code, change = match(outcome, OUTCOME)
  if first ~= fingerprint then
    return 'KEY_REUSED'
  end
  if ACCEPTED[code] and change == '' then
    local pending = call('HGET', KEY.pending, pair)
    change = pending and select(7, match(pending, CHANGE)) == key and pending or ''
  end
  return 'DUPLICATE_REQUEST', code .. US .. change
end

local function admit(request)
  local flags, actor, user, courseId, replaces, key, fingerprint, cause, reason = match(request, REQUEST)
  local role, name = '', ''
  if actor ~= '' then
    role, name = userOf(actor)
    if not role then
      return 'UNAUTHENTICATED'
    end
    local wait = find(flags, 't', 1, true) and takeToken(KEY.enrollBucket .. actor, refillUs, burst)
    if wait then
      return 'RATE_LIMITED', wait
    end
    if role ~= (cause == 'STUDENT' and 'STUDENT' or 'ADMIN') then
      return 'FORBIDDEN'
    end
  end
  local outcome = key ~= '' and call('GET', KEY.key .. key)
  if outcome then
    return repeated(outcome, key, fingerprint, courseId .. US .. user)
  end

  local origin = key .. US .. fingerprint .. US .. cause .. US .. reason .. US .. actor .. US .. role .. US .. name
  local waived = cause == 'STAFF' or cause == 'USER_REMOVAL'
  local code, detail
  if cause == 'USER_REMOVAL' and userOf(user) then
    code = 'FORBIDDEN' -- They were restored in the meantime.
  elseif find(flags, 'd', 1, true) then
    code, detail = drop(user, courseId, waived, origin)
  elseif cause ~= 'STUDENT' and userOf(user) ~= 'STUDENT' then
    code, detail = 'USER_NOT_FOUND', user
  else
    code, detail = add(user, courseId, replaces, find(flags, 'w', 1, true), waived, origin)
  end
  if key ~= '' and code ~= 'BUSY' then
    call('SET', KEY.key .. key, fingerprint .. US .. code .. US, 'EX', KEY_SECONDS)
  end
  return code, detail
end

return stamping(function()
  local decisions = {}
  for i = 4, #ARGV do
    -- One damaged entry must not fail the requests that share its call.
    local ok, code, detail = pcall(admit, ARGV[i])
    if not ok then
      code, detail = 'FAILED', type(code) == 'table' and code.err or tostring(code)
    end
    decisions[i - 3] = code .. US .. (detail or '')
  end
  if fillDue then
    pcall(fillMarked)
  end
  return { decisions, promotions }
end)
