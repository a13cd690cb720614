-- Reports on the ledger.
-- Returns {epoch or 0, the time in milliseconds, pending changes, courses that are due, pass-overs not yet recorded,
-- why it is closed}.
if not epoch then
  local why = 'its state was damaged'
  if not state[1] and not state[2] then
    why = 'Redis was empty'
  elseif tonumber(state[1]) ~= FORMAT then
    why = 'an earlier release had built it'
  elseif not ours then
    why = 'Redis restarted, failed over or changed its replication id'
  elseif state[3] then
    local byRebuild = call('HGET', KEY.state, 'closed') == '0'
    why = byRebuild and 'an earlier try did not finish' or 'reconciliation found that it differed from Postgres'
  end
  return { 0, now, 0, 0, 0, why }
end
return { epoch, now, call('HLEN', KEY.pending), call('SCARD', KEY.due), call('HLEN', KEY.passOvers), '' }
