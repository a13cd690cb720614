-- The registration rules. Each returns nil if it is met, or a refusal's code and its detail.

local function opening(course, standing)
  local opens = standing.opens or termOf(course).opens
  if opens and now < opens then
    return 'NOT_OPEN_YET', format('%d', opens)
  end
end

local function closing(course)
  local closes = termOf(course).closes
  if closes and now >= closes then
    return 'REGISTRATION_CLOSED', format('%d', closes)
  end
end

local function dropDeadline(course)
  local deadline = course and course.active and termOf(course).deadline
  if deadline and now >= deadline then
    return 'DROP_DEADLINE_PASSED', format('%d', deadline)
  end
end

local function onHold(standing)
  if standing.hold then
    return 'ON_HOLD', standing.hold
  end
end

local function creditLimit(course, others, cap)
  local used, adding = 0, tonumber(course.credits)
  for i = 1, #others do
    used = used + others[i].credits
  end
  if cap and adding > 0 and used + adding > cap then
    return 'CREDIT_LIMIT', (used + adding) .. US .. cap
  end
end

-- A slot is a span of minutes in the week, and the first and last day on which it meets.
local SLOT, SLOT_BYTES = '>HHii', 12

local function timeConflict(course, others)
  for at = 1, #course.slots, SLOT_BYTES do
    local start, finish, first, last = struct.unpack(SLOT, course.slots, at)
    for i = 1, #others do
      local other = others[i]
      for otherAt = 1, #other.slots, SLOT_BYTES do
        local otherStart, otherFinish, otherFirst, otherLast = struct.unpack(SLOT, other.slots, otherAt)
        if start < otherFinish and otherStart < finish and first <= otherLast and otherFirst <= last then
          return 'TIME_CONFLICT', other.id .. US .. other.name
        end
      end
    end
  end
end

-- Judges credits and clashes against the student's other courses in the term, less the one replaced.
local function fitsSchedule(user, course, standing, replaces)
  local cap = standing.cap or termOf(course).cap
  if course.term == '' or (not cap and course.slots == '') then
    return
  end
  local others, states = {}, call('HGETALL', KEY.student .. user)
  for i = 1, #states, 2 do
    local other = states[i + 1] == 'C' and states[i] ~= replaces and courseOf(states[i])
    if other and other.active and other.term == course.term then
      others[#others + 1] = other
    end
  end
  local code, detail = creditLimit(course, others, cap)
  if code then
    return code, detail
  end
  return timeConflict(course, others)
end
