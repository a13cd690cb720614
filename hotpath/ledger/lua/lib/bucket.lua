-- A token bucket, kept as the one moment at which it will be full again.

-- Returns that moment after a token is taken, or nil and the milliseconds until there is a token.
local function takeToken(fullAt, refillUs, burst)
  local depth = refillUs * burst
  local debt = (tonumber(fullAt) or 0) - nowUs
  -- No bucket is deeper in debt than that, unless the clock stepped back or the settings changed.
  debt = (debt > 0 and debt <= depth and debt or 0) + refillUs
  if debt > depth then
    return nil, math.ceil((debt - depth) / 1000)
  end
  return format('%d', nowUs + debt)
end
