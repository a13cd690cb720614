-- Makes changes: stamps them, moves their pairs, and keeps them as pending. record.go reads the record.

-- rank, time, status, user, course, replaces, key, and the rest.
local CHANGE = fields(8)
local lastRank = tonumber(stored[3])
local nowText = format('%d', now)

-- Stores a change as its pair's pending one. The change that it displaces may never have reached the
-- log, so that one moves under its own key, where a retry finds it.
local function setPending(user, courseId, state, change)
  local pair = courseId .. US .. user
  local displaced = state and call('HGET', KEY.pending, pair)
  if displaced then
    local _, _, status, _, _, _, key, rest = match(displaced, CHANGE)
    if key ~= '' then
      call('SET', KEY.key .. key, match(rest, '^[^\31]*') .. US .. status .. US .. displaced, 'XX', 'KEEPTTL')
    end
  end
  call('HSET', KEY.pending, pair, change)
end

local function leave(user, courseId, state, change)
  if isWaiting(state) then
    call('ZREM', KEY.waitlist .. courseId, user)
    call('HSET', KEY.student .. user, courseId, 'X')
  elseif state == 'C' then
    call('HSET', KEY.student .. user, courseId, 'L')
    reconsider(user)
  end
  setPending(user, courseId, state, change)
end

-- Moves a pair from its state to a status, and returns the change. origin is the record's tail:
-- key, fingerprint, cause, reason, and the actor's id and entry.
local function makeChange(user, courseId, state, status, replaces, origin)
  lastRank = lastRank + 1
  local rank = format('%d', lastRank)
  local change = rank .. US .. nowText .. US .. status .. US .. user .. US .. courseId .. US .. replaces .. US .. origin
  if status == 'CANCELLED' then
    leave(user, courseId, state, change)
    return change
  end
  setPending(user, courseId, state, change)
  if status == 'WAITLISTED' then
    joinWaitlist(user, courseId, rank)
    call('HSET', KEY.student .. user, courseId, 'W' .. US .. replaces .. US)
    return change
  end
  if isWaiting(state) then
    call('ZREM', KEY.waitlist .. courseId, user)
  end
  hold(user, courseId, true)
  call('HSET', KEY.student .. user, courseId, 'C')
  if replaces ~= '' then
    leave(user, replaces, 'C', change)
  end
  return change
end

-- Redis does not roll a script back, so the last stamp is saved even when work fails halfway.
local function stamping(work)
  local ok, result = pcall(work)
  if lastRank ~= tonumber(stored[3]) then
    call('HSET', KEY.state, 'rank', format('%d', lastRank))
  end
  if not ok then
    error(result, 0)
  end
  return result
end
