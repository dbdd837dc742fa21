-- The operations on a queue. The server runs each as one step, so no crash leaves one half done.
--
-- KEYS[1] is the stream of jobs, which the workers read as one consumer group. Each batch has four more keys:
--   :budget    a hash of its limits and what it has spent
--   :states    a hash from a job's id to "queued" or "reported", until its report is collected
--   :idle      a hash from a claimed entry to the number of its try, until a try is about to act on the site
--   :reports   a stream of what came of its jobs
-- A job's entry names the run of the server that it was added in, by which a restart is noticed.
-- ARGV is the operation's name and its arguments.

local jobs = KEYS[1]
local group = "workers"
local call = redis.call

local function key(batch, part)
  return jobs .. ":" .. batch .. ":" .. part
end

local function ensure_group()
  local reply = redis.pcall("XGROUP", "CREATE", jobs, group, "0", "MKSTREAM")
  if reply.err and not reply.err:find("BUSYGROUP") then error(reply) end
end

-- Empty if the server does not tell, as to a user who may not call INFO.
local facts = {}
local function server_fact(section, name)
  facts[section] = facts[section] or redis.pcall("INFO", section)
  return type(facts[section]) == "string" and facts[section]:match("\n" .. name .. ":(%w+)") or ""
end

-- A snapshot, or a replica that took over, can show a job as waiting that a worker has long since done.
local function may_have_forgotten(job)
  if not job.server or job.server == server_fact("server", "run_id") then return false end
  return server_fact("persistence", "aof_enabled") ~= "1" or server_fact("replication", "master_replid2"):find("[^0]")
end

local function add(batch, id, job, may_have_acted)
  call("XADD", jobs, "*", "batch", batch, "id", id, "job", job, "mayHaveActed", may_have_acted,
    "server", server_fact("server", "run_id"))
end

local function remove(entry)
  call("XACK", jobs, group, entry)
  call("XDEL", jobs, entry)
end

-- Nothing if the entry is not that of a job that is still wanted.
local function job_at(entry)
  local found = call("XRANGE", jobs, entry, entry)[1]
  local job = {}
  for at = 1, found and #found[2] or 0, 2 do job[found[2][at]] = found[2][at + 1] end
  if may_have_forgotten(job) then job.mayHaveActed = "1" end
  if job.batch and job.id and job.job and call("HGET", key(job.batch, "states"), job.id) == "queued" then return job end
end

local function holds(worker, entry)
  local pending = redis.pcall("XPENDING", jobs, group, entry, entry, 1, worker)
  return not pending.err and #pending == 1
end

-- Whether the entry's tries up to this one have left the site alone. One that made no note of that may not have.
local function is_idle(batch, entry, tries)
  return tries == 0 or tonumber(call("HGET", key(batch, "idle"), entry)) == tries
end

-- The first report on a job counts.
local function report(batch, id, text)
  if call("HGET", key(batch, "states"), id) ~= "queued" then return end
  call("XADD", key(batch, "reports"), "*", "id", id, "report", text)
  call("HSET", key(batch, "states"), id, "reported")
end

-- All the jobs of a worker die with the one that kills it. So a worker has one last try at a time, and only the
-- guilty job uses that up.
local function reclaim(worker, lease, most_tries)
  local has_last_try = false
  for _, held in ipairs(call("XPENDING", jobs, group, "-", "+", 1000, worker)) do
    has_last_try = has_last_try or (held[4] == most_tries and held[3] < tonumber(lease))
  end
  for _, abandoned in ipairs(call("XPENDING", jobs, group, "IDLE", lease, "-", "+", 1000)) do
    local entry, tries = abandoned[1], abandoned[4] + 1
    if tries ~= most_tries or not has_last_try then
      call("XCLAIM", jobs, group, worker, 0, entry)
      return entry, tries
    end
  end
end

local function read_new(worker)
  local read = call("XREADGROUP", "GROUP", group, worker, "COUNT", 1, "STREAMS", jobs, ">")
  if read then return read[1][2][1][1], 1 end
end

local operations = {}

function operations.open(batch, max_tokens, max_cost, tokens, cost)
  ensure_group()
  local budget = key(batch, "budget")
  call("HSET", budget, "maxTokens", max_tokens, "maxCost", max_cost)
  call("HSETNX", budget, "tokens", tokens)
  call("HSETNX", budget, "cost", cost)
  call("HDEL", budget, "unpriced")
end

-- After the batch, three arguments a job. One that the queue has already is left alone.
function operations.submit(batch, ...)
  local words = { ... }
  for at = 1, #words, 3 do
    if call("HEXISTS", key(batch, "states"), words[at]) == 0 then
      add(batch, words[at], words[at + 1], words[at + 2])
      call("HSET", key(batch, "states"), words[at], "queued")
    end
  end
end

-- Reports on the jobs that no live worker holds, among the next thousand entries. Returns the last that it looked at.
function operations.withdraw(batch, lease, after)
  local entry = false
  for _, found in ipairs(call("XRANGE", jobs, "(" .. after, "+", "COUNT", 1000)) do
    entry = found[1]
    local job = job_at(entry)
    local claim = call("XPENDING", jobs, group, entry, entry, 1)[1]
    if job and job.batch == batch and (not claim or claim[3] >= tonumber(lease)) then
      local may_have_acted = job.mayHaveActed == "1" or not is_idle(batch, entry, claim and claim[4] or 0)
      report(batch, job.id, cjson.encode({ mayHaveActed = may_have_acted }))
      remove(entry)
    end
  end
  return entry
end

function operations.collected(batch, entry, id)
  if call("XDEL", key(batch, "reports"), entry) == 1 then call("HDEL", key(batch, "states"), id) end
end

function operations.close(batch)
  call("DEL", key(batch, "budget"), key(batch, "states"), key(batch, "idle"), key(batch, "reports"))
  -- The server remembers every worker that there ever was. One that lives is added again when it next reads.
  ensure_group()
  for _, consumer in ipairs(call("XINFO", "CONSUMERS", jobs, group)) do
    local name, claims = consumer[2], consumer[4]
    if claims == 0 then call("XGROUP", "DELCONSUMER", jobs, group, name) end
  end
end

-- An empty lease reclaims nothing.
function operations.take(worker, lease, most_tries)
  ensure_group()
  for _ = 1, 1000 do
    local entry, tries
    if lease ~= "" then entry, tries = reclaim(worker, lease, tonumber(most_tries)) end
    if not entry then entry, tries = read_new(worker) end
    if not entry then return end
    local job = job_at(entry)
    if job then
      local idle = is_idle(job.batch, entry, tries - 1)
      if idle then call("HSET", key(job.batch, "idle"), entry, tries) end
      return { entry, job.batch, job.id, job.job, idle and (job.mayHaveActed or "") or "1", tries }
    end
    remove(entry)
  end
end

function operations.renew(worker, lease, ...)
  for _, entry in ipairs({ ... }) do
    if holds(worker, entry) then call("XCLAIM", jobs, group, worker, 0, entry, "JUSTID") end
  end
  call("SET", jobs .. ":worker", worker, "PX", lease)
end

function operations.holds(worker, entry)
  return holds(worker, entry) and 1 or 0
end

-- Refused once the claim is lost, since whoever has it now was told that the site was left alone.
function operations.begin_acting(worker, entry, batch)
  if not holds(worker, entry) then return 0 end
  call("HDEL", key(batch, "idle"), entry)
  return 1
end

function operations.finish(entry, batch, id, text)
  call("HDEL", key(batch, "idle"), entry)
  report(batch, id, text)
  remove(entry)
end

-- As a new entry, which does not count as a try.
function operations.give_back(worker, entry, may_have_acted)
  local job = holds(worker, entry) and job_at(entry)
  if not job then return end
  call("HDEL", key(job.batch, "idle"), entry)
  add(job.batch, job.id, job.job, may_have_acted)
  remove(entry)
end

-- An empty cost is an unknown one.
function operations.charge(batch, tokens, cost)
  local budget = key(batch, "budget")
  if call("EXISTS", budget) == 0 then return end
  call("HINCRBY", budget, "tokens", tokens)
  if cost == "" then call("HSET", budget, "unpriced", 1) else call("HINCRBYFLOAT", budget, "cost", cost) end
end

return operations[ARGV[1]](unpack(ARGV, 2))
