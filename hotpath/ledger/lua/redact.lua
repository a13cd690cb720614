-- Gives a pending change other bytes, unless it has been settled.
-- ARGV: its rank, and the draft. Returns 1.
if not epoch then
  return CLOSED
end
if call('HEXISTS', KEY.pending, ARGV[1]) == 1 then
  call('HSET', KEY.pending, ARGV[1], ARGV[2])
end
return 1
