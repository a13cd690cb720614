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

-- A slot is a span of minutes in the week, and the first and last day on which it meets.
local SLOT, SLOT_BYTES = '>HHii', 12

local function overlap(course, slotsAt, other, otherSlotsAt)
  for at = slotsAt, #course.entry, SLOT_BYTES do
    local start, finish, first, last = struct.unpack(SLOT, course.entry, at)
    for otherAt = otherSlotsAt, #other.entry, SLOT_BYTES do
      local otherStart, otherFinish, otherFirst, otherLast = struct.unpack(SLOT, other.entry, otherAt)
      if start < otherFinish and otherStart < finish and first <= otherLast and otherFirst <= last then
        return true
      end
    end
  end
end

local function timeConflict(course, others)
  local _, _, _, slotsAt = rulesOf(course)
  for i = 1, #others, 3 do
    if overlap(course, slotsAt, others[i], others[i + 2]) then
      return 'TIME_CONFLICT', others[i].id .. US .. nameOf(others[i])
    end
  end
end

local function creditLimit(course, others, cap)
  local used, adding = 0, cap and tonumber((rulesOf(course))) or 0
  for i = 1, #others, 3 do
    used = used + others[i + 1]
  end
  if adding > 0 and used + adding > cap then
    return 'CREDIT_LIMIT', (used + adding) .. US .. cap
  end
end

-- Lists three values for each of the student's courses in a term: the course, its credits, and where its slots start.
local function scheduleOf(user, term, except)
  local schedule, states = {}, call('HGETALL', KEY.student .. user)
  for i = 1, #states, 2 do
    local other = states[i + 1] == 'C' and states[i] ~= except and courseOf(states[i])
    if other and other.active and other.term == term then
      local n, credits, _, _, slotsAt = #schedule, rulesOf(other)
      schedule[n + 1], schedule[n + 2], schedule[n + 3] = other, credits, slotsAt
    end
  end
  return schedule
end

-- Judges credits and clashes against the student's other courses in the term, less the one replaced.
local function fitsSchedule(user, course, standing, replaces)
  if course.term == '' then
    return
  end
  local others = scheduleOf(user, course.term, replaces)
  local code, detail = creditLimit(course, others, standing.cap or termOf(course).cap)
  if code then
    return code, detail
  end
  return timeConflict(course, others)
end
