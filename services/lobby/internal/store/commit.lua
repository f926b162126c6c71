-- Runs commands if nothing that they were decided on has changed.
--
-- KEYS: the receipt; each string that was read; then the key or channel of each command.
-- ARGV: how many strings were read; the value of each, empty if it was absent; then for each command
--       how many arguments follow its key, its name, and those arguments.
--
-- Returns 1 if the commands have run, now or when this call was first sent, and 0 if a string has changed.
if redis.call('EXISTS', KEYS[1]) == 1 then
  return 1
end

local last_read = 1 + tonumber(ARGV[1])
for i = 2, last_read do
  if (redis.call('GET', KEYS[i]) or '') ~= ARGV[i] then
    return 0
  end
end

-- The receipt outlives any resend. It goes first because a full Redis refuses only a script's first write.
redis.call('SET', KEYS[1], '1', 'EX', '60')
local at = last_read + 1
for i = last_read + 1, #KEYS do
  local last = at + 1 + tonumber(ARGV[at])
  redis.call(ARGV[at + 1], KEYS[i], unpack(ARGV, at + 2, last))
  at = last + 1
end
return 1
