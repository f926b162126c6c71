-- Appends an entry to a game's log, if the log still ends where the writer thinks it does.
--
-- KEYS  log, deadlines; and if the entry ends the game: undelivered, then each outbox
-- ARGV  1 the table's id
--       2 how many entries the writer has seen
--       3 the token of the last of them
--       4 the entry
--       5 when any replica should next look at the game, in Unix milliseconds
--       6 PUBLISH or SPUBLISH   7 the channel   8 what goes before the entry in the message
--       9 how many of the channel's subscribers are the writer
--
-- Returns 1 if the entry is in the log, now or from an earlier try whose reply was lost; otherwise 0.
local log, id, seen, entry, due = KEYS[1], ARGV[1], tonumber(ARGV[2]), ARGV[4], ARGV[5]

local taken
if seen == 0 then
  taken = redis.call('LINDEX', log, 0)
else
  local tail = redis.call('LRANGE', log, seen - 1, seen)
  if not tail[1] or string.sub(tail[1], 2, 9) ~= ARGV[3] then
    return 0
  end
  taken = tail[2]
end
if taken then
  return taken == entry and 1 or 0
end

redis.call('RPUSH', log, entry)
if #KEYS == 2 then
  redis.call('ZADD', KEYS[2], due, id)
else
  redis.call('ZREM', KEYS[2], id)
  for i = 3, #KEYS do
    redis.call('ZADD', KEYS[i], due, id)
  end
end
-- Usually the writer is the only subscriber, and a message would only wake it for nothing.
local subscribers = redis.call('PUBSUB', ARGV[6] == 'PUBLISH' and 'NUMSUB' or 'SHARDNUMSUB', ARGV[7])[2]
if subscribers > tonumber(ARGV[9]) then
  redis.call(ARGV[6], ARGV[7], ARGV[8] .. entry)
end
return 1
