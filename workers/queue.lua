-- The queue of parts. ARGV: the key prefix, an operation's name, and its arguments.
--
--   behind:LINE   tickets waiting for one of the places in admitted:LINE
--   ready:STEP    tickets of one job's step that may be leased
--   turns:SCOPE   the steps with ready tickets, by when each was last served
--   leases        tickets being worked on, by when they go back to ready
local prefix = ARGV[1]

local function now()
  local time = redis.call('TIME')
  return time[1] + time[2] / 1e6
end

local function read(ticket)
  local _, _, job, step, line, width, machine = unpack(cjson.decode(ticket))
  local turns = prefix .. 'turns:' .. machine .. ':'
  step = job .. ':' .. step
  return {
    ready = machine .. ':' .. step,
    line = line ~= '' and step .. ':' .. line,
    width = width,
    turns = {turns .. 'all', turns .. job},
  }
end

local function make_ready(ticket, part)
  redis.call('RPUSH', prefix .. 'ready:' .. part.ready, ticket)
  local turn = redis.call('INCR', prefix .. 'turn')
  for _, turns in ipairs(part.turns) do
    redis.call('ZADD', turns, 'NX', turn, part.ready)
  end
end

local function admit(part)
  local admitted = prefix .. 'admitted:' .. part.line
  while redis.call('SCARD', admitted) < part.width do
    local ticket = redis.call('LPOP', prefix .. 'behind:' .. part.line)
    if not ticket then return end
    if redis.call('SADD', admitted, ticket) == 1 then make_ready(ticket, part) end
  end
end

local function take(turns, ready)
  local ticket = redis.call('LPOP', prefix .. 'ready:' .. ready)
  if not ticket then
    redis.call('ZREM', turns, ready)
    return nil
  end
  local more = redis.call('EXISTS', prefix .. 'ready:' .. ready) == 1
  local turn = redis.call('INCR', prefix .. 'turn')
  for _, ring in ipairs(read(ticket).turns) do
    if more then redis.call('ZADD', ring, turn, ready) else redis.call('ZREM', ring, ready) end
  end
  return ticket
end

local operations = {}

function operations.offer(...)
  for _, ticket in ipairs({...}) do
    local part = read(ticket)
    if part.line then
      redis.call('RPUSH', prefix .. 'behind:' .. part.line, ticket)
      admit(part)
    else
      make_ready(ticket, part)
    end
  end
end

-- A step gets another slot only while it holds fewer than are free, so there is always room for a newcomer.
function operations.lease(scope, machine, seconds, free, most, holdings)
  local leases, time = prefix .. 'leases', now()
  for _, ticket in ipairs(redis.call('ZRANGEBYSCORE', leases, '-inf', time, 'LIMIT', 0, 1000)) do
    redis.call('ZREM', leases, ticket)
    make_ready(ticket, read(ticket))
  end
  local held, leased = cjson.decode(holdings), {}
  free, most = tonumber(free), tonumber(most)
  for _, turns in ipairs({prefix .. 'turns:' .. machine .. ':' .. scope, prefix .. 'turns::' .. scope}) do
    repeat
      local served = false
      for _, ready in ipairs(redis.call('ZRANGE', turns, 0, 2 * most)) do
        local ticket = #leased < most and (held[ready] or 0) < free - #leased and take(turns, ready)
        served = served or ticket
        if ticket and redis.call('ZADD', leases, 'NX', time + seconds, ticket) == 1 then
          held[ready] = (held[ready] or 0) + 1
          leased[#leased + 1] = ticket
        end
      end
    until not served
  end
  return leased
end

-- This also claims the tickets anew after Redis has lost its data.
function operations.hold(seconds, ...)
  local expiry = now() + seconds
  for _, ticket in ipairs({...}) do
    redis.call('ZADD', prefix .. 'leases', expiry, ticket)
  end
end

function operations.release(...)
  for _, ticket in ipairs({...}) do
    local part = read(ticket)
    redis.call('ZREM', prefix .. 'leases', ticket)
    if part.line then
      redis.call('SREM', prefix .. 'admitted:' .. part.line, ticket)
      admit(part)
    end
  end
end

-- The epoch changes whenever Redis may have lost tickets: when it is emptied, restarted or replaced.
function operations.begin_sweep(seconds)
  if not redis.call('SET', prefix .. 'sweeping', 1, 'NX', 'EX', seconds) then return nil end
  local run = string.match(redis.call('INFO', 'server'), 'run_id:(%x+)')
  if redis.call('HGET', prefix .. 'epoch', 'run') ~= run then
    redis.call('HSET', prefix .. 'epoch', 'run', run, 'number', string.format('%.0f', now() * 1e6))
  end
  return redis.call('HGET', prefix .. 'epoch', 'number')
end

function operations.end_sweep()
  redis.call('DEL', prefix .. 'sweeping')
end

return operations[ARGV[2]](unpack(ARGV, 3))
