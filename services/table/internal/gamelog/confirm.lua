-- Takes an ended game out of one outbox. Once it is in none, its log may expire.
--
-- KEYS  log, undelivered, set aside, this outbox, then the outbox of each role that was to be told
-- ARGV  the table's id, how long to keep the log in milliseconds
local id = ARGV[1]
redis.call('ZREM', KEYS[4], id)
for i = 5, #KEYS do
  if redis.call('ZSCORE', KEYS[i], id) then
    return 1
  end
end
redis.call('ZREM', KEYS[2], id)
redis.call('SREM', KEYS[3], id)
redis.call('PEXPIRE', KEYS[1], ARGV[2])
return 1
