-- Decides one add or drop. Each returns a status and its change, or a refusal's code and its detail.

local function mayAdd(course, standing)
  local code, detail = closing(course)
  if not code then
    code, detail = opening(course, standing)
  end
  if code then
    return code, detail
  end
  return onHold(standing)
end

local function mayReplace(user, replaces)
  if stateOf(user, replaces) ~= 'C' then
    return 'NOT_ENROLLED', replaces
  end
  return dropDeadline(courseOf(replaces))
end

local function mayWait(course, state, willWait)
  if isWaiting(state) then
    return 'ALREADY_WAITLISTED'
  elseif not willWait then
    return 'COURSE_FULL'
  end
  local _, cap = rulesOf(course)
  if cap ~= '' and call('ZCARD', KEY.waitlist .. course.id) >= tonumber(cap) then
    return 'WAITLIST_FULL'
  end
end

-- Until someone joins a waitlist, no admission has to look for one.
local waitlistsExist = call('EXISTS', KEY.waitlisted) == 1

local function hasWaiters(course)
  return waitlistsExist and call('EXISTS', KEY.waitlist .. course.id) == 1
end

-- waived lifts every rule but capacity.
local function add(user, courseId, replaces, willWait, waived, origin)
  local course = courseOf(courseId)
  if not course or not course.active then
    return 'COURSE_NOT_FOUND', courseId
  end
  if not waived and freeSeats(course) > 0 and hasWaiters(course) and not fill(course) then
    return 'BUSY'
  end
  local state = stateOf(user, courseId)
  if state == 'C' then
    return 'ALREADY_ENROLLED'
  end
  local standing, code, detail = standingOf(user, course), nil, nil
  if not waived then
    code, detail = mayAdd(course, standing)
  end
  if not code and replaces ~= '' then
    code, detail = mayReplace(user, replaces)
  end
  if code then
    return code, detail
  end
  -- A seat that is being left is owed to the waitlist first, and fill can't offer it until it is free.
  if state == 'L' and not waived and hasWaiters(course) then
    return 'BUSY'
  end
  local status = 'CONFIRMED'
  if state ~= 'L' and freeSeats(course) <= 0 then
    status, code = 'WAITLISTED', waived and 'COURSE_FULL' or mayWait(course, state, willWait)
    waitlistsExist = waitlistsExist or not code
  elseif not waived then
    code, detail = fitsSchedule(user, course, standing, replaces)
  end
  if code then
    return code, detail
  end
  return status, makeChange(user, courseId, state, status, replaces, origin)
end

local function drop(user, courseId, waived, origin)
  local course, state = courseOf(courseId), stateOf(user, courseId)
  if not state then
    return course and course.active and 'NOT_ENROLLED' or 'COURSE_NOT_FOUND', courseId
  end
  if state == 'C' and not waived then
    local code, detail = dropDeadline(course)
    if code then
      return code, detail
    end
  end
  return 'CANCELLED', makeChange(user, courseId, state, 'CANCELLED', '', origin)
end
