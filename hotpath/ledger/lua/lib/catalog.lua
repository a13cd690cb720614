-- Reads the entries that entry.go writes. Courses and terms are read once a call.

local TERM, STANDING = fields(5), fields(4)
local NONE = {}
local courseEntries, courses, terms = {}, {}, {}

-- Returns the role in a user's entry, or nil if there is no entry or the user is removed.
local function roleOf(entry)
  return entry and match(entry, '^%d+\0311\31(%u+)') or nil
end

local function roleOfUser(id)
  return roleOf(call('HGET', KEY.users, id))
end

-- Only what every admission needs is picked out, since each string costs. The rest starts at rulesAt.
local function courseOf(id)
  local course = courses[id]
  if course == nil then
    local entry = courseEntries[id] or call('HGET', KEY.courses, id) or ''
    local capacity, active, term, rulesAt = match(entry, '^%d+\31(%d+)\31(.)\31([^\31]*)\31()')
    course = capacity ~= nil and {
      id = id, capacity = tonumber(capacity), active = active == '1', term = term, entry = entry, rulesAt = rulesAt, held = false,
    }
    courses[id] = course
  end
  return course
end

-- Returns a course's credits, its waitlist's cap or empty, where its name starts, and where its slots do.
local function rulesOf(course)
  return match(course.entry, '^(%d+)\31(%d*)\31().-\31()', course.rulesAt)
end

local function nameOf(course)
  local _, _, nameAt, slotsAt = rulesOf(course)
  return string.sub(course.entry, nameAt, slotsAt - 2)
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
