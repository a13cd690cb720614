-- Idempotency keys. An answer is ten digits of its time in seconds, and then what answers.go wrote.

local nowSeconds = tonumber(time[1])

-- Nothing in the older hash is still alive once the newer is a day old.
local function rotateKeys()
  if nowSeconds - keysSince >= KEY_SECONDS then
    call('UNLINK', KEY.oldKeys)
    if call('EXISTS', KEY.keys) == 1 then
      call('RENAME', KEY.keys, KEY.oldKeys)
    end
    call('HSET', KEY.state, 'keysSince', nowSeconds)
  end
end

local function alive(answer)
  return answer and nowSeconds - tonumber(string.sub(answer, 1, 10)) < KEY_SECONDS and answer
end

-- A user's refusals are keys and their answers, newest first, and all of one length.
local function findRefusal(refusals, key)
  local from, to = string.find(refusals, key, 1, true)
  return from and string.sub(refusals, to + 1, from + REFUSAL_BYTES - 1)
end

local function withRefusal(refusals, key, answer)
  return key .. time[1] .. answer .. string.sub(refusals or '', 1, (MAX_REFUSALS - 1) * REFUSAL_BYTES)
end
