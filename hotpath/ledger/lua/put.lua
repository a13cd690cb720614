-- Stores catalog entries of one kind, each only over a lower revision. It works on a closed ledger
-- too: an edit that commits after a rebuild's snapshot would otherwise be lost.
-- ARGV: the kind's key; a rebuild's nonce or empty; "guard" to insist that the ledger is open and each
--       course keeps room for its holders; then three an entry: its id, the entry (empty to delete it),
--       and a stored entry that may be replaced whatever its revision.
-- Returns {epoch or 0, then the id and holders of each course that would not keep room}, having stored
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
  for i = 4, #ARGV, 3 do
    local held = call('SCARD', KEY.holders .. ARGV[i])
    if held > tonumber((match(ARGV[i + 1], '\31(%d+)'))) then
      reply[#reply + 1] = ARGV[i]
      reply[#reply + 1] = held
    end
  end
  if #reply > 1 then
    return reply
  end
end

local function revision(entry)
  return tonumber(match(entry or '', '^%d+')) or 0
end

for i = 4, #ARGV, 3 do
  local id, entry = ARGV[i], ARGV[i + 1]
  local old = call('HGET', hash, id)
  if entry == '' then
    if old == ARGV[i + 2] then
      call('HDEL', hash, id)
    end
  elseif old == ARGV[i + 2] or not old or revision(entry) > revision(old) then
    call('HSET', hash, id, entry)
  end
  if epoch and hash == KEY.standings then
    reconsider(match(id, '\31(.*)') or '')
  elseif epoch and hash == KEY.users and old then
    reconsider(id)
  end
end
if hash == KEY.courses or hash == KEY.terms then
  reconsiderAll()
end
return reply
