-- Reads the entries that entry.go writes. Courses and terms are read once a call.

local USER, COURSE, TERM, STANDING = fields(4), fields(8), fields(5), fields(4)
local NONE = {}
local courses, terms = {}, {}

-- Returns the role and name of a user, or nil if they are unknown or removed.
local function userOf(id)
  local _, active, role, name = match(call('HGET', KEY.users, id) or '', USER)
  if active == '1' then
    return role, name
  end
end

local function courseOf(id)
  local course = courses[id]
  if course == nil then
    local _, capacity, active, term, credits, waitlistCap, name, slots = match(call('HGET', KEY.courses, id) or '', COURSE)
    course = capacity ~= nil and {
      id = id, capacity = tonumber(capacity), active = active == '1', term = term, credits = credits,
      waitlistCap = waitlistCap, slots = slots, name = name, held = false,
    }
    courses[id] = course
  end
  return course
end

local function termOf(course)
  if course.term == '' then
    return NONE
  end
  local term = terms[course.term]
  if not term then
    local _, opens, closes, deadline, cap = match(call('HGET', KEY.terms, course.term) or '', TERM)
    term = opens and { opens = tonumber(opens), closes = tonumber(closes), deadline = tonumber(deadline), cap = tonumber(cap) } or NONE
    terms[course.term] = term
  end
  return term
end

local function standingOf(user, course)
  local entry = course.term ~= '' and call('HGET', KEY.standings, course.term .. US .. user)
  if not entry then
    return NONE
  end
  local _, opens, cap, hold = match(entry, STANDING)
  return { opens = tonumber(opens), cap = tonumber(cap), hold = hold ~= '' and hold }
end
