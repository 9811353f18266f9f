-- One host's pace. Its hash holds, in milliseconds on Redis's clock: `last` and `next` (the latest request
-- and the earliest next one), `paused`, the longest waiter's claim, and when each `lease:` runs out.
local key, action, lease = KEYS[1], ARGV[1], 'lease:' .. ARGV[2]
local LEASE = 10000 -- How long a killed fetcher keeps a host.
local POLL = 50 -- How soon to ask again when it is unknown how long another request will take.
local CLAIM = 1000 -- How late the longest waiter may be for its turn.
local MEMORY = 180000 -- How long an idle host is remembered: longer than any delay.
local FIRST_PAUSE, LONGEST_PAUSE = 1000, 3600000

local clock = redis.call('TIME')
local now = clock[1] * 1000 + math.floor(clock[2] / 1000)
local state = setmetatable({}, { __index = function() return 0 end })
local fields = redis.call('HGETALL', key)
for i = 1, #fields, 2 do state[fields[i]] = tonumber(fields[i + 1]) or fields[i + 1] end

local function save(...)
  redis.call('HSET', key, ...)
  redis.call('PEXPIRE', key, math.max(state.paused - now, state.next - now, 0) + MEMORY)
end

local function note_request(gap)
  state.next = now + 1 + gap -- `now` is rounded down.
  save('last', now + 1, 'next', state.next)
end

local function count_leases()
  local count = 0
  for field, ends in pairs(state) do
    if field:sub(1, 6) == 'lease:' then
      if ends > now then count = count + 1 else redis.call('HDEL', key, field) end
    end
  end
  return count
end

local actions = {}

-- Returns the time to wait (0 means go), the time left of a pause, and the refusals in a row.
function actions.take(gap, concurrency, waited)
  if state.paused > now then return { state.paused - now, state.paused - now, state.strikes } end
  if gap == 0 and concurrency == 0 then return { 0, 0, state.strikes } end
  local wait = math.max(state.next - now, state.last + gap - now, 0)
  if concurrency > 0 and count_leases() >= concurrency then wait = math.max(wait, POLL) end
  -- Without a claim, the fetcher nearest to Redis would win every race.
  local since = now - waited
  if state.claim_ends > now and state.claimant ~= lease and state.claim_since <= since then
    return { math.max(wait, POLL), 0, state.strikes }
  elseif wait > 0 then
    save('claimant', lease, 'claim_since', since, 'claim_ends', now + wait + CLAIM)
    return { wait, 0, state.strikes }
  end
  save(lease, now + LEASE, 'claim_ends', 0)
  note_request(gap)
  return { 0, 0, state.strikes }
end

function actions.renew()
  if state[lease] > 0 then save(lease, now + LEASE) end
end

-- `pause` is 0 after an answer, and -1 after a refusal that names no time.
function actions.release(rest, pause, reached)
  redis.call('HDEL', key, lease)
  if reached == 0 then return redis.call('HDEL', key, 'last', 'next') end
  if rest > 0 then note_request(rest) end
  -- Requests that were under way when a pause began neither add a strike nor clear one.
  if state.paused <= now then state.strikes = pause == 0 and 0 or state.strikes + 1 end
  if pause < 0 then pause = FIRST_PAUSE * 2 ^ math.max(state.strikes - 1, 0) end
  if pause > 0 then state.paused = math.max(state.paused, now + math.min(pause, LONGEST_PAUSE)) end
  save('strikes', state.strikes, 'paused', state.paused)
end

function actions.pause_left()
  return math.max(state.paused - now, 0)
end

return actions[action](tonumber(ARGV[3]), tonumber(ARGV[4]), tonumber(ARGV[5]))
