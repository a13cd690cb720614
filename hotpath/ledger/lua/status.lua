-- Reports on the ledger.
-- Returns {epoch or 0, the time in milliseconds, pending pairs, courses left to fill, passes not yet recorded}.
if not epoch then
  return { 0, now, 0, 0, 0 }
end
return { epoch, now, call('HLEN', KEY.pending), call('SCARD', KEY.unfilled), call('HLEN', KEY.passes) }
