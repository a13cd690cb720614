-- Takes a token for one request and says who is asking.
-- ARGV: the user (or empty), their address, "1" for the bucket that adds and drops share, a token's refill
--       time in microseconds, the burst.
-- Returns {epoch or 0, milliseconds to wait or 0, the user's entry if they are known and active}.
local user, refillUs, burst = ARGV[1], tonumber(ARGV[4]), tonumber(ARGV[5])
local entry = epoch and call('HGET', KEY.users, user)
local known = roleOf(entry)
local fullAt, wait
if known and ARGV[3] == '1' then
  fullAt, wait = takeToken(call('HGET', KEY.enrollBuckets, user), refillUs, burst)
  if fullAt then
    call('HSET', KEY.enrollBuckets, user, fullAt)
  end
elseif ARGV[3] ~= '1' then
  -- Made-up ids share their address's bucket, so they buy no more requests.
  local own = known or (not epoch and user ~= '')
  local key = own and KEY.otherBucket .. user or KEY.addressBucket .. ARGV[2]
  fullAt, wait = takeToken(call('GET', key), refillUs, burst)
  if fullAt then
    call('SET', key, fullAt, 'PXAT', format('%d', fullAt / 1000 + 1))
  end
end
return { epoch or 0, wait or 0, known and entry or '' }
