-- A token bucket, kept as the one moment at which it will be full again.

-- Takes a token and returns nil, or returns the milliseconds until there is one.
local function takeToken(key, refillUs, burst)
  local depth = refillUs * burst
  -- The upper bound keeps a clock that stepped back from emptying every bucket.
  local debt = math.min(math.max((tonumber(call('GET', key)) or 0) - nowUs, 0), depth) + refillUs
  if debt > depth then
    return math.ceil((debt - depth) / 1000)
  end
  call('SET', key, format('%d', nowUs + debt), 'PX', format('%d', debt / 1000 + 1))
end
