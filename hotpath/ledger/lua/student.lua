-- Lists one student's pairs.
-- ARGV: the user.
-- Returns a list of {course, its name, state, 1 if pending, waitlist position or 0}.
if not epoch then
  return CLOSED
end
local user, places = ARGV[1], {}
local states = call('HGETALL', KEY.student .. user)
for i = 1, #states, 2 do
  local courseId, state = states[i], states[i + 1]
  local course = courseOf(courseId)
  local ahead = isWaiting(state) and call('ZRANK', KEY.waitlist .. courseId, user)
  local pending = call('HEXISTS', KEY.pending, courseId .. US .. user)
  places[#places + 1] = { courseId, course and nameOf(course) or '', state, pending, ahead and ahead + 1 or 0 }
end
return places
