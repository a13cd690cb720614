-- Reports on the ledger.
-- Returns {epoch or 0, the time in milliseconds, pending changes, courses that are due, pass-overs not yet recorded}.
if not epoch then
  return { 0, now, 0, 0, 0 }
end
return { epoch, now, call('HLEN', KEY.pending), call('SCARD', KEY.due), call('HLEN', KEY.passOvers) }
