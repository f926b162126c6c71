-- Finds which commands the user may not run, and runs none.
--
-- ARGV  the key prefix, a key, a channel; then each command, in which KEY and CHANNEL stand for those two
--
-- Returns the rules of ACL SETUSER that are missing.
local names = {KEY = ARGV[2], CHANNEL = ARGV[3]}
local patterns = {KEY = '~' .. ARGV[1] .. '*', CHANNEL = '&' .. ARGV[1] .. '*'}
local refused, allowed = {}, {}
for i = 4, #ARGV do
  local words, uses = {}, nil
  for word in string.gmatch(ARGV[i], '[^ |]+') do
    uses = names[word] and word or uses
    words[#words + 1] = names[word] or word
  end
  if words[1] == 'pubsub' then -- it needs no right to the channel
    uses = nil
  end
  -- A server that cannot tell is taken to allow it.
  local known, may = pcall(redis.acl_check_cmd, unpack(words))
  if known and not may then
    refused[#refused + 1] = {rule = '+' .. string.match(ARGV[i], '[^ ]+'), uses = uses}
  elseif uses then
    allowed[uses] = true
  end
end

-- Redis does not say why it refuses. If no command may use the key or the channel, that is the reason.
local missing, listed = {}, {}
for _, command in ipairs(refused) do
  local rule = command.uses and not allowed[command.uses] and patterns[command.uses] or command.rule
  if not listed[rule] then
    listed[rule], missing[#missing + 1] = true, rule
  end
end
return missing
