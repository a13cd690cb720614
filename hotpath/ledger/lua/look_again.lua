-- Has fill look at everyone who waits. Returns 1.
if not epoch then
  return CLOSED
end
reconsiderAll()
return 1
