-- Decides many requests in one call: token bucket, identity, idempotency key, rules, seat.
-- ARGV: the epoch of the caller's lease, a token's refill time in microseconds, the burst, then eight
--       columns with a value for each request: flags, actor, user, course, replaces, the name of the key
--       or empty, fingerprint, and the start of the change's origin.
--       Flags: a (add), w (add, or else wait) or d (drop); the cause's letter; t to take a token.
-- Returns {decisions, promotions}. A decision is a change, or a refusal's code and its detail.
if epoch ~= tonumber(ARGV[1]) then
  return CLOSED
end

local OUTCOME, KEY_SECONDS = fields(3), '86400'
local ACCEPTED = { CONFIRMED = true, WAITLISTED = true, CANCELLED = true }
local WAIT, DROP, STUDENT, STAFF, REMOVAL, TOKEN = string.byte('wdSFUt', 1, 6)
local refillUs, burst, count = tonumber(ARGV[2]), tonumber(ARGV[3]), (#ARGV - 3) / 8
local FLAGS, ACTOR, USER, COURSE, REPLACES = 3, 3 + count, 3 + 2 * count, 3 + 3 * count, 3 + 4 * count
local KEY_NAME, FINGERPRINT, ORIGIN = 3 + 5 * count, 3 + 6 * count, 3 + 7 * count

-- A command costs far more than an argument, so what every request needs is read for all at once.
local function column(at)
  return unpack(ARGV, at + 1, at + count)
end
local actors = call('HMGET', KEY.users, column(ACTOR))
local buckets = call('HMGET', KEY.enrollBuckets, column(ACTOR))
local usedBefore = call('MGET', column(KEY_NAME))
for i, entry in ipairs(call('HMGET', KEY.courses, column(COURSE))) do
  courseEntries[ARGV[COURSE + i]] = entry
end

-- What this call has changed since.
local drawn, usedNow = {}, {}

-- The first answer under a key, with its change if that may not have reached the log.
local function repeated(keyName, fingerprint, pair)
  local first, code, change = match(call('GET', keyName), OUTCOME)
  if first ~= fingerprint then
    return 'KEY_REUSED'
  end
  if ACCEPTED[code] and change == '' then
    local pending = call('HGET', KEY.pending, pair)
    change = pending and KEY.key .. select(7, match(pending, CHANGE)) == keyName and pending or ''
  end
  return 'DUPLICATE_REQUEST', code .. US .. change
end

local function authorize(i, actor, cause, token)
  local role = roleOf(actors[i])
  if not role then
    return 'UNAUTHENTICATED'
  end
  if token == TOKEN then
    local fullAt, wait = takeToken(drawn[actor] or buckets[i], refillUs, burst)
    if not fullAt then
      return 'RATE_LIMITED', wait
    end
    drawn[actor] = fullAt
  end
  if role ~= (cause == STUDENT and 'STUDENT' or 'ADMIN') then
    return 'FORBIDDEN'
  end
end

local function admit(i)
  local verb, cause, token = string.byte(ARGV[FLAGS + i], 1, 3)
  local user, courseId, keyName = ARGV[USER + i], ARGV[COURSE + i], ARGV[KEY_NAME + i]
  local code, detail
  if cause ~= REMOVAL then
    code, detail = authorize(i, ARGV[ACTOR + i], cause, token)
  elseif roleOfUser(user) then
    code = 'FORBIDDEN' -- They were restored in the meantime.
  end
  if code then
    return code, detail
  end
  if keyName ~= '' and (usedBefore[i] or usedNow[keyName]) then
    return repeated(keyName, ARGV[FINGERPRINT + i], courseId .. US .. user)
  end

  local origin, waived = ARGV[ORIGIN + i] .. (actors[i] or ''), cause == STAFF or cause == REMOVAL
  if verb == DROP then
    code, detail = drop(user, courseId, waived, origin)
  elseif cause ~= STUDENT and roleOfUser(user) ~= 'STUDENT' then
    code, detail = 'USER_NOT_FOUND', user
  else
    code, detail = add(user, courseId, ARGV[REPLACES + i], verb == WAIT, waived, origin)
  end
  if keyName ~= '' and code ~= 'BUSY' then
    call('SET', keyName, ARGV[FINGERPRINT + i] .. US .. code .. US, 'EX', KEY_SECONDS)
    usedNow[keyName] = true
  end
  return code, detail
end

local function saveBuckets()
  local flat = {}
  for actor, fullAt in pairs(drawn) do
    flat[#flat + 1], flat[#flat + 2] = actor, fullAt
  end
  if #flat > 0 then
    call('HSET', KEY.enrollBuckets, unpack(flat))
  end
end

return stamping(function()
  local decisions = {}
  for i = 1, count do
    -- One damaged entry must not fail the requests that share its call.
    local ok, code, detail = pcall(admit, i)
    if not ok then
      code, detail = 'FAILED', type(code) == 'table' and code.err or tostring(code)
    end
    decisions[i] = ACCEPTED[code] and detail or code .. US .. (detail or '')
  end
  saveBuckets()
  if fillDue then
    pcall(fillMarked)
  end
  return { decisions, promotions }
end)
