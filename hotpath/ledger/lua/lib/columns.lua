-- A command costs far more than an argument, so a batch reads and writes each hash with one.

local CHUNK = 4000 -- Lua can't unpack twice as many.

local function getAll(hash, fields)
  if #fields <= CHUNK then
    return #fields > 0 and call('HMGET', hash, unpack(fields)) or fields
  end
  local values = {}
  for i, field in ipairs(fields) do
    values[i] = call('HGET', hash, field)
  end
  return values
end

-- For a hash that is often empty.
local function getAny(hash, fields)
  return call('EXISTS', hash) == 1 and getAll(hash, fields) or {}
end

local function setAll(hash, fieldsAndValues)
  for from = 1, #fieldsAndValues, CHUNK do
    call('HSET', hash, unpack(fieldsAndValues, from, math.min(from + CHUNK - 1, #fieldsAndValues)))
  end
end

local function push(list, field, value)
  local n = #list
  list[n + 1], list[n + 2] = field, value
end

local function flatten(map)
  local list = {}
  for field, value in pairs(map) do
    push(list, field, value)
  end
  return list
end
