-- Keeps the waitlists, and which of their students fill has yet to look at.

-- Call it after any change to a course's lists.
local function recount(course)
  local unseen = call('ZCARD', KEY.unseen .. course)
  call('HSET', KEY.counters, UNSEEN .. course, unseen)
  call(call('EXISTS', KEY.waitlist .. course) == 1 and 'SADD' or 'SREM', KEY.waitlisted, course)
  return unseen
end

local function join(course, user, rank)
  call('ZADD', KEY.waitlist .. course, rank, user)
  call('ZADD', KEY.unseen .. course, rank, user)
  recount(course)
end

local anyDue = false

local function markDue(course)
  if recount(course) > 0 then
    call('SADD', KEY.due, course)
    anyDue = true
  end
end

-- Keeps fill from a student while this course has a seat, and its pool or another course of their set has none.
local function block(course, user)
  call('ZADD', KEY.blocked .. course, call('ZSCORE', KEY.waitlist .. course, user), user)
  call('ZREM', KEY.unseen .. course, user)
  recount(course)
end

-- Call it when a full course gains a seat: those who were blocked may have been waiting for that one.
local function reopen(course)
  if call('EXISTS', KEY.blocked .. course) == 1 then
    call('ZUNIONSTORE', KEY.unseen .. course, 2, KEY.unseen .. course, KEY.blocked .. course, 'AGGREGATE', 'MIN')
    call('UNLINK', KEY.blocked .. course)
  end
  markDue(course)
end

local function coursesIn(seen)
  return string.gmatch(seen or '', '[^\31]+')
end

-- Has fill look at a student again wherever it passed them over. seen is their field of KEY.seen.
local function reconsider(user, seen)
  for course in coursesIn(seen) do
    local rank = call('ZSCORE', KEY.waitlist .. course, user)
    if rank then
      call('ZADD', KEY.unseen .. course, rank, user)
      markDue(course)
    end
  end
  call('HDEL', KEY.seen, user)
end

local function reconsiderAll()
  for _, course in ipairs(call('SMEMBERS', KEY.waitlisted)) do
    if call('ZCARD', KEY.unseen .. course) < call('ZCARD', KEY.waitlist .. course) then
      call('COPY', KEY.waitlist .. course, KEY.unseen .. course, 'REPLACE')
    end
    markDue(course)
  end
  call('UNLINK', KEY.seen)
end
