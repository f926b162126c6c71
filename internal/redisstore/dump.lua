-- Reads the whole embedded store at one instant.
--
-- Returns, for each key: {name, the command that writes it, milliseconds to live or -1, that command's arguments}.
local dump = {}
for i, key in ipairs(redis.call('KEYS', '*')) do
  local kind, command, values = redis.call('TYPE', key).ok
  if kind == 'string' then
    command, values = 'SET', {redis.call('GET', key)}
  elseif kind == 'list' then
    command, values = 'RPUSH', redis.call('LRANGE', key, 0, -1)
  elseif kind == 'hash' then
    command, values = 'HSET', redis.call('HGETALL', key)
  elseif kind == 'set' then
    command, values = 'SADD', redis.call('SMEMBERS', key)
  elseif kind == 'zset' then
    command, values = 'ZADD', redis.call('ZRANGE', key, 0, -1, 'WITHSCORES')
    for j = 1, #values, 2 do
      values[j], values[j + 1] = values[j + 1], values[j]
    end
  else
    return redis.error_reply('the embedded store cannot save a ' .. kind)
  end
  dump[i] = {key, command, redis.call('PTTL', key), values}
end
return dump
