-- Reads all that the ledger holds about some pairs, at one moment.
-- ARGV: two a pair: course and user.
-- Returns a list of {1 if pending, state, 1 if it holds a seat, its waitlist rank or 0}.
if not epoch then
  return CLOSED
end
local found = {}
for i = 1, #ARGV, 2 do
  local courseId, user = ARGV[i], ARGV[i + 1]
  found[#found + 1] = {
    call('HEXISTS', KEY.pending, courseId .. US .. user),
    stateOf(user, courseId) or '',
    call('SISMEMBER', KEY.holders .. courseId, user),
    tonumber(call('ZSCORE', KEY.waitlist .. courseId, user)) or 0,
  }
end
return found
