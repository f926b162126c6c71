-- Spends from a user's allowance, which is kept as the time at which it will be whole again.
--
-- KEYS: the allowance.
-- ARGV: the time now; the cost, negative for a refund; the whole allowance (all three in milliseconds);
--       a token that names this call.
--
-- Returns 0 if it was spent, now or when this call was first sent, or else the milliseconds to wait.
local now, cost, whole = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
local stored = redis.call('HMGET', KEYS[1], 'until', 'token')
if stored[2] == ARGV[4] then
  return 0
end

local debt = math.max(0, tonumber(stored[1] or '0') - now) + cost
if cost > 0 and debt > whole then
  return debt - whole
end
redis.call('HSET', KEYS[1], 'until', string.format('%.0f', now + debt), 'token', ARGV[4])
redis.call('PEXPIRE', KEYS[1], ARGV[3])
return 0
