-- Takes the tables that are due in a schedule, and hides them from other replicas until a lease ends.
-- A repeat after a lost reply takes others, and the first ones come due again with their lease's end.
--
-- KEYS  the schedule
-- ARGV  now, the lease's end (both in Unix milliseconds), the most to take
local due = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, ARGV[3])
for _, id in ipairs(due) do
  redis.call('ZADD', KEYS[1], ARGV[2], id)
end
return due
