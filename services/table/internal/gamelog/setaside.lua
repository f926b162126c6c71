-- Puts off the next delivery of a result that a role refuses, and stops counting it as waiting.
--
-- KEYS  the role's outbox, undelivered, set aside
-- ARGV  the table's id, when to try again in milliseconds
local id = ARGV[1]
redis.call('ZADD', KEYS[1], 'XX', ARGV[2], id)
redis.call('ZREM', KEYS[2], id)
redis.call('SADD', KEYS[3], id)
return 1
