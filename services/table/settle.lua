-- Takes an ended game out of one outbox. Once it is in neither, its log may expire.
--
-- KEYS  log, undelivered, set aside, this outbox, the other outbox
-- ARGV  the table's id, how long to keep the log in milliseconds
local id = ARGV[1]
redis.call('ZREM', KEYS[4], id)
if not redis.call('ZSCORE', KEYS[5], id) then
  redis.call('ZREM', KEYS[2], id)
  redis.call('SREM', KEYS[3], id)
  redis.call('PEXPIRE', KEYS[1], ARGV[2])
end
return 1
