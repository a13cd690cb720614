-- Takes a token for one request and says who is asking.
-- ARGV: the user (or empty), their address, the bucket's key prefix, its refill time in microseconds, its burst.
-- Returns {epoch or 0, milliseconds to wait or 0, role, name}; the role is empty unless the user is known.
local user, role, name = ARGV[1], nil, nil
if epoch then
  role, name = userOf(user)
end
-- Made-up ids share their address's bucket, so they buy no more requests.
local own = role or (not epoch and user ~= '')
local wait = takeToken(own and ARGV[3] .. user or KEY.addressBucket .. ARGV[2], tonumber(ARGV[4]), tonumber(ARGV[5]))
return { epoch or 0, wait or 0, role or '', name or '' }
