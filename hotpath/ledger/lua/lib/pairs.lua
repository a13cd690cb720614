-- Where each pair stands. A student's hash maps a course to one of these, or has no field for it:
--   C                        confirmed
--   W US replaces US passed  waitlisted; passed is why fill last passed the student over
--   L                        leaving, and holding the seat until Postgres has the drop
--   X                        leaving a waitlist
-- A pair with a pending change always has a field.

local WAITING = fields(3)

local function stateOf(user, courseId)
  return call('HGET', KEY.student .. user, courseId)
end

local function isWaiting(state)
  return state and string.byte(state) == 87
end

local function freeSeats(course)
  course.held = course.held or call('SCARD', KEY.holders .. course.id)
  return course.capacity - course.held
end

local function hold(user, courseId, held)
  local changed = call(held and 'SADD' or 'SREM', KEY.holders .. courseId, user)
  local course = courses[courseId]
  if course and course.held then
    course.held = course.held + (held and changed or -changed)
  end
end

local function joinWaitlist(user, courseId, rank)
  call('ZADD', KEY.waitlist .. courseId, rank, user)
  call('SADD', KEY.waitlisted, courseId)
end

-- Set once a fill has become due in this call.
local fillDue = false

local function markUnfilled(courseId)
  call('SADD', KEY.unfilled, courseId)
  fillDue = true
end

-- Has fill look at a student again on each of their waitlists: they may now be eligible.
local function reconsider(user)
  local states = call('HGETALL', KEY.student .. user)
  for i = 1, #states, 2 do
    if isWaiting(states[i + 1]) then
      local courseId = states[i]
      local cursor = tonumber(call('HGET', KEY.cursors, courseId))
      local rank = tonumber(call('ZSCORE', KEY.waitlist .. courseId, user))
      if cursor and rank and cursor >= rank then
        call('HSET', KEY.cursors, courseId, format('%d', rank - 1))
      end
      markUnfilled(courseId)
    end
  end
end

-- The same for everyone: an edit of one course or term can change who is eligible for any other.
local function reconsiderAll()
  call('UNLINK', KEY.cursors)
  call('SUNIONSTORE', KEY.unfilled, KEY.waitlisted)
end
