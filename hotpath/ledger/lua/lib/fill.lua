-- Gives free seats to waiting students. A course's cursor is the join rank up to which everyone is
-- known to be ineligible, so a scan resumes where it stopped and a newcomer does not repeat it.

-- Students looked at in one call: a few milliseconds, however long the waitlists are.
local budget = 200

local PROMOTION = US .. US .. 'PROMOTION' .. US .. US .. US
local promotions = {}

local function ineligible(user, course, replaces)
  if not roleOfUser(user) then
    return 'USER_NOT_FOUND', ''
  end
  local standing = standingOf(user, course)
  local code, detail = onHold(standing)
  if not code and replaces ~= '' then
    code, detail = dropDeadline(courseOf(replaces))
  end
  if code then
    return code, detail
  end
  return fitsSchedule(user, course, standing, replaces)
end

local function offerSeat(user, course, rank)
  local state = stateOf(user, course.id)
  local _, wanted, passed = match(state or '', WAITING)
  if not wanted then
    return -- Only tampering does this, and the seat pass finds it.
  end
  local replaces = wanted ~= '' and stateOf(user, wanted) == 'C' and wanted or ''
  local code, detail = ineligible(user, course, replaces)
  if not code then
    promotions[#promotions + 1] = makeChange(user, course.id, state, 'CONFIRMED', replaces, PROMOTION)
  elseif code ~= passed and code ~= 'USER_NOT_FOUND' then
    call('HSET', KEY.student .. user, course.id, 'W' .. US .. wanted .. US .. code)
    call('HSET', KEY.passes, course.id .. US .. user .. US .. rank .. US .. code, nowText .. US .. detail)
  end
end

-- Returns whether the scan is finished: the course is full, or nobody eligible waits.
local function fill(course)
  local waitlist = KEY.waitlist .. course.id
  while course.active and freeSeats(course) > 0 and not closing(course) do
    local cursor = call('HGET', KEY.cursors, course.id) or '0'
    local head = call('ZRANGE', waitlist, '(' .. cursor, '+inf', 'BYSCORE', 'LIMIT', '0', '1', 'WITHSCORES')
    if #head == 0 then
      break
    end
    if budget <= 0 then
      markUnfilled(course.id)
      return false
    end
    budget = budget - 1
    local rank = format('%d', head[2])
    call('HSET', KEY.cursors, course.id, rank)
    offerSeat(head[1], course, rank)
  end
  return true
end

-- Fills the courses that are marked, as far as the budget goes.
local function fillMarked()
  while budget > 0 do
    local courseId = call('SPOP', KEY.unfilled)
    if not courseId then
      return
    end
    budget = budget - 1
    if call('EXISTS', KEY.waitlist .. courseId) == 0 then
      call('SREM', KEY.waitlisted, courseId)
      call('HDEL', KEY.cursors, courseId)
    elseif courseOf(courseId) then
      fill(courseOf(courseId))
    end
  end
end
