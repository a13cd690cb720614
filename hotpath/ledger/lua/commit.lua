-- Commits plans that were made in Go, each only if all that it relied on still holds. It knows no
-- registration rule. commit.go has the meaning of each column and step.
-- ARGV: the epoch and the catalog version of the read, and then in MessagePack: the columns, with a value
--       for each plan; every plan's steps, three values each; the users and the counters that they name.
-- Returns {1 if a fill became due, a result for each plan}. A result is the rank of its change, 0 if it has
-- none, STALE, {'LIMITED', milliseconds}, or {'REPEATED', the key's answer, its change if that is pending}.
if epoch ~= tonumber(ARGV[1]) then
  return CLOSED
end

local actors, refills, bursts, keys, answers, users, expiries, drafts, lastChecks, lastSteps, steps, people, counters = cmsgpack.unpack(ARGV[3])
local STALE = -1
local VERSION, BELOW, REACHED, NEXT, NONE_BEFORE = 1, 2, 3, 4, 5
local COUNT, SCHEDULE, JOIN, LEAVE, PASS_OVER, NOTE, DUE, SERVED, BLOCK, REOPEN = 6, 7, 8, 9, 10, 11, 12, 13, 14, 15

local sameCatalog = catalogVersion == tonumber(ARGV[2])
local buckets, refusals, seen = getAll(KEY.enrollBuckets, actors), getAny(KEY.refusals, actors), getAny(KEY.seen, users)
local accepted, acceptedBefore = getAll(KEY.keys, keys), getAny(KEY.oldKeys, keys)
local versions, counts = {}, {}
for i, version in ipairs(getAll(KEY.versions, people)) do
  versions[people[i]] = tonumber(version) or 0
end
for i, count in ipairs(getAll(KEY.counters, counters)) do
  counts[counters[i]] = tonumber(count) or 0
end

-- Redis does not roll a script back, so every plan is judged first, and its writes are only noted here.
-- fallen has every counter that moved, and says whether it ever went down.
local drawn, refused, used, fallen, queues = {}, {}, {}, {}, {}
local newVersions, newSchedules, newPending, newKeys, listSteps, reconsidered = {}, {}, {}, {}, {}, {}
local emptied = {}
local rank, version = lastRank, format('%d', lastVersion + 1)

-- The first students that fill has not looked at, less those of this call.
local function queueOf(course)
  queues[course] = queues[course] or call('ZRANGE', KEY.unseen .. course, 0, #actors - 1)
  return queues[course]
end

local function noneBefore(course, joined)
  local first = queueOf(course)[1]
  return counts[UNSEEN .. course] ~= math.huge and (not first or tonumber(call('ZSCORE', KEY.unseen .. course, first)) > joined)
end

local function holds(from, to)
  for at = from, to, 3 do
    local step, a, b = steps[at], steps[at + 1], steps[at + 2]
    if not (step == VERSION and versions[a] == b or step == BELOW and counts[a] < b or step == REACHED and counts[a] >= b
        or step == NEXT and queueOf(a)[1] == b or step == NONE_BEFORE and noneBefore(a, b)) then
      return false
    end
  end
  return true
end

-- Notes a plan's writes. Returns whether it passes its student over.
local function apply(from, to, user, rankText)
  local passedOver = false
  for at = from, to, 3 do
    local step, a, b = steps[at], steps[at + 1], steps[at + 2]
    if step == COUNT then
      counts[a], fallen[a] = counts[a] + b, fallen[a] or b < 0
    elseif step == SCHEDULE then
      push(newSchedules, a, rankText .. b)
      emptied[a] = b == '' or nil
    elseif step == NEXT then
      table.remove(queueOf(a), 1)
      counts[UNSEEN .. a] = counts[UNSEEN .. a] - 1
    elseif step >= JOIN then
      listSteps[#listSteps + 1] = { step, a, step == JOIN and b == 0 and rankText or b, user }
      passedOver = passedOver or step == PASS_OVER or step == BLOCK and b == 1
    end
  end
  return passedOver
end

local function raise(i, user, passedOver)
  versions[user] = lastVersion + 1
  push(newVersions, user, version)
  if seen[i] and not passedOver then
    reconsidered[user] = seen[i]
    -- The student may now be first in those lists, which no later plan here has allowed for.
    for course in coursesIn(seen[i]) do
      queues[course], counts[UNSEEN .. course] = {}, math.huge
    end
  end
end

local function firstAnswer(i)
  return alive(accepted[i]) or alive(acceptedBefore[i]) or refusals[i] and alive(findRefusal(refusals[i], keys[i]))
end

local function judge(i, firstStep)
  local actor, key, user = actors[i], keys[i], users[i]
  if refills[i] > 0 then
    local fullAt, wait = takeToken(drawn[actor] or buckets[i], refills[i], bursts[i])
    if not fullAt then
      return { 'LIMITED', wait }
    end
    drawn[actor] = fullAt
  end
  local answer = key ~= '' and firstAnswer(i)
  if answer then
    local changeRank = match(answer, '\31(%d+)$')
    return { 'REPEATED', answer, changeRank and call('HGET', KEY.pending, changeRank) or '' }
  end
  if used[key] or not sameCatalog or (expiries[i] > 0 and now >= expiries[i]) or not holds(firstStep, lastChecks[i]) then
    return STALE
  end

  local rankText, result = '0', 0
  if drafts[i] ~= '' then
    rank = rank + 1
    rankText, result = format('%d', rank), rank
    push(newPending, rankText, drafts[i])
  end
  if key ~= '' and answers[i] ~= '' then
    used[key] = true
    if result > 0 then
      push(newKeys, key, time[1] .. answers[i] .. rankText)
    else
      refused[actor] = withRefusal(refused[actor] or refusals[i], key, answers[i])
    end
  end
  local passedOver = apply(firstStep, lastSteps[i], user, rankText)
  if user ~= '' then
    raise(i, user, passedOver)
  end
  return result
end

local function writeList(step, a, b, user)
  if step == JOIN then
    join(a, user, b)
  elseif step == LEAVE then
    call('ZREM', KEY.waitlist .. a, user)
    call('ZREM', KEY.blocked .. a, user)
    call('ZREM', KEY.unseen .. a, user)
    recount(a)
  elseif step == PASS_OVER then
    call('ZREM', KEY.unseen .. a, user)
    local courses = call('HGET', KEY.seen, user) or ''
    if not string.find(courses .. US, US .. a .. US, 1, true) then
      call('HSET', KEY.seen, user, courses .. US .. a)
    end
    recount(a)
  elseif step == BLOCK then
    block(a, user)
  elseif step == REOPEN then
    reopen(a)
  elseif step == NOTE then
    call('HSET', KEY.passOvers, a, b)
  elseif step == DUE then
    markDue(a)
  elseif step == SERVED then
    call('SREM', KEY.due, a)
  end
end

local function write()
  if #newVersions > 0 then
    call('HSET', KEY.state, 'rank', format('%d', rank), 'version', version)
  end
  rotateKeys()
  setAll(KEY.enrollBuckets, flatten(drawn))
  setAll(KEY.refusals, flatten(refused))
  setAll(KEY.keys, newKeys)
  setAll(KEY.pending, newPending)
  setAll(KEY.versions, newVersions)
  setAll(KEY.schedules, newSchedules)
  for schedule in pairs(emptied) do
    call('HDEL', KEY.schedules, schedule)
  end
  local newCounts = {}
  for counter, fell in pairs(fallen) do
    push(newCounts, counter, counts[counter])
    if fell then
      call('HINCRBY', KEY.releases, counter, 1)
    end
  end
  setAll(KEY.counters, newCounts)
  for _, step in ipairs(listSteps) do
    writeList(unpack(step))
  end
  for user, courses in pairs(reconsidered) do
    reconsider(user, courses)
  end
end

local results = {}
for i = 1, #actors do
  results[i] = judge(i, (lastSteps[i - 1] or 0) + 1)
end
-- Only tampering makes a write fail. Half a commit can't be believed, so the ledger closes.
local written, failure = pcall(write)
if not written then
  call('HDEL', KEY.state, 'epoch')
  error(failure, 0)
end
return { anyDue and 1 or 0, results }
