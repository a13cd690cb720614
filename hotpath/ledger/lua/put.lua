-- Stores catalog entries of one kind, each only over a lower revision. It works on a closed ledger
-- too: an edit that commits after a rebuild's snapshot would otherwise be lost.
-- ARGV: the kind's key; a rebuild's nonce or empty; "guard" to insist that the ledger is open and each
--       course or pool keeps room for its holders; then four an entry: its id, the entry (empty to delete it),
--       a stored entry that may be replaced whatever its revision, and its user or a course's term.
-- Returns {epoch or 0, then the id and holders of each that would not keep room}, having stored
-- nothing if there is one.
local hash, nonce, guard = ARGV[1], ARGV[2], ARGV[3] == 'guard'
if nonce ~= '' and not closedBy(nonce) then
  return OVERTAKEN
end
local reply = { epoch or 0 }
if guard then
  if not epoch then
    return CLOSED
  end
  for i = 4, #ARGV, 4 do
    local held = tonumber(call('HGET', KEY.counters, (hash == KEY.pools and POOL_SEATS or SEATS) .. ARGV[i])) or 0
    if held > tonumber((match(ARGV[i + 1], '\31(%d+)'))) then
      push(reply, ARGV[i], held)
    end
  end
  if #reply > 1 then
    return reply
  end
end

local function revision(entry)
  return tonumber(match(entry or '', '^%d+')) or 0
end

local function content(entry)
  return match(entry or '', '\31.*')
end

-- What follows RS in a course's entry can change who is eligible for other courses.
local function sharedPart(entry)
  return match(entry or '', '\30.*')
end

-- Returns whether the entry's content changed, and what was there before.
local function store(id, entry, replaceable)
  local old = call('HGET', hash, id)
  if entry == '' then
    return old == replaceable and call('HDEL', hash, id) == 1, old
  elseif old ~= replaceable and old and revision(entry) <= revision(old) then
    return false
  end
  call('HSET', hash, id, entry)
  return content(entry) ~= content(old), old
end

-- A closed ledger needs no versions: the next epoch voids every plan and every copy of the catalog.
local function noteEdit(key, id)
  if epoch then
    call('ZADD', KEY.edits, catalogVersion + 1, key .. US .. id)
    call('HSET', KEY.state, 'catalog', catalogVersion + 1)
  end
end

local function noteStudent(user)
  call('HSET', KEY.state, 'version', format('%d', lastVersion + 1))
  call('HSET', KEY.versions, user, format('%d', lastVersion + 1))
  local seen = call('HGET', KEY.seen, user)
  if seen then
    reconsider(user, seen)
  end
end

-- Leaves nothing of a course whose entry is deleted, unless students are still in it.
local function forget(id, entry)
  local counters = { SEATS .. id, WAITING .. id, SWAPPING .. id, UNSEEN .. id }
  for _, count in ipairs(getAll(KEY.counters, counters)) do
    if count and count ~= '0' then
      return
    end
  end
  counters[#counters + 1] = RELEASED .. id
  for tag in string.gmatch(entry, '(\29[^\28]*)\28') do
    counters[#counters + 1] = RESERVED .. id .. tag
  end
  call('HDEL', KEY.counters, unpack(counters))
  call('HDEL', KEY.releases, unpack(counters))
  local filing = id .. US .. (match(entry, '\30([^\31]*)') or '')
  call('HDEL', KEY.filings, filing)
  noteEdit(KEY.filings, filing)
end

-- Each process copies these. All other entries are about one user.
local copied = hash == KEY.courses or hash == KEY.terms or hash == KEY.pools or hash == KEY.archives
local everyone = false
for i = 4, #ARGV, 4 do
  local id, entry, subject = ARGV[i], ARGV[i + 1], ARGV[i + 3]
  -- Even for an entry that loses: a rebuild files pairs under the term of its own snapshot.
  if hash == KEY.courses and entry ~= '' and call('HSETNX', KEY.filings, id .. US .. subject, 1) == 1 then
    noteEdit(KEY.filings, id .. US .. subject)
  end
  local changed, old = store(id, entry, ARGV[i + 2])
  if changed and epoch and not copied then
    noteStudent(subject)
  elseif changed and epoch then
    noteEdit(hash, id)
    everyone = everyone or hash == KEY.terms or hash == KEY.pools or (old and sharedPart(old) ~= sharedPart(entry))
    if hash == KEY.courses and entry == '' then
      forget(id, old)
    elseif hash == KEY.pools and entry == '' and call('HGET', KEY.counters, POOL_SEATS .. id) == '0' then
      call('HDEL', KEY.counters, POOL_SEATS .. id)
      call('HDEL', KEY.releases, POOL_SEATS .. id)
    elseif hash == KEY.courses and call('EXISTS', KEY.waitlist .. id) == 1 then
      reopen(id)
    end
  end
end
if everyone then
  reconsiderAll()
end
return reply
