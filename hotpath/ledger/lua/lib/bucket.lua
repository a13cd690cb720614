-- A token bucket, kept as the one moment at which it will be full again.

-- Returns that moment after a token is taken, or nil and the milliseconds until there is a token.
local function takeToken(fullAt, refillUs, burst)
  local depth = refillUs * burst
  -- The upper bound keeps a clock that stepped back from emptying every bucket.
  local debt = math.min(math.max((tonumber(fullAt) or 0) - nowUs, 0), depth) + refillUs
  if debt > depth then
    return nil, math.ceil((debt - depth) / 1000)
  end
  return format('%d', nowUs + debt)
end
