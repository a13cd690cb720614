-- Takes a token for each of many requests, and says who is asking.
-- ARGV: four a request: the user (or empty), their address, a token's refill time in microseconds, the burst.
-- Returns the epoch or 0, then two a request: milliseconds to wait or 0, and the user's entry if they
--       are known and active.
local function charge(key, refillUs, burst)
  local fullAt, wait = takeToken(call('GET', key), refillUs, burst)
  if fullAt then
    call('SET', key, fullAt, 'PXAT', format('%d', fullAt / 1000 + 1))
  end
  return wait
end

local reply = { epoch or 0 }
for i = 1, #ARGV, 4 do
  local user, refillUs, burst = ARGV[i], tonumber(ARGV[i + 2]), tonumber(ARGV[i + 3])
  local entry = epoch and call('HGET', KEY.users, user)
  local known, wait = entry and match(entry, '^%d+\0311\31'), nil
  if known or (not epoch and user ~= '') then
    wait = charge(KEY.otherBucket .. user, refillUs, burst)
  else
    -- Made-up ids share their address's bucket, so they buy no more requests.
    wait = charge(KEY.addressBucket .. ARGV[i + 1], refillUs, burst)
  end
  reply[#reply + 1], reply[#reply + 2] = wait or 0, known and entry or ''
end
return reply
