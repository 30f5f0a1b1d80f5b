-- Has MAME's 6803 run random instructions from random states, and writes them to 6803.json as single-step tests.
-- Every byte that the processor reads is made up on the spot, so it needs no real ROM. See docs/fidelity.md.
local CASES, WAI, NOP = 256 * 200, 0x3e, 0x01
local RUNS_ONE_MORE = { [0x06] = true, [0x0e] = true, [0x0f] = true } -- MAME takes TAP, CLI and SEI with what follows
local OWN_REGISTERS_END, CLOCK_HZ = 0x20, 894886.25
local cpu = manager.machine.devices[":maincpu"]
local state, space = cpu.state, cpu.spaces["program"]
local file, count, case = assert(io.open("6803.json", "w")), 0, nil
math.randomseed(6803)

-- Half of all values lie where the flags change.
local EDGES = { 0x00, 0x01, 0x0f, 0x7f, 0x80, 0x81, 0x99, 0xff }
local function byte() return math.random(2) == 1 and EDGES[math.random(#EDGES)] or math.random(0, 255) end

local function registers(pc)
  return string.format('"pc":%d,"s":%d,"x":%d,"a":%d,"b":%d,"cc":%d',
    pc, state.S.value, state.X.value, state.A.value, state.B.value, state.CC.value | 0xc0)
end

local function pairs_of(ram)
  local entries = {}
  for address, value in pairs(ram) do entries[#entries + 1] = string.format("[%d,%d]", address, value) end
  return table.concat(entries, ",")
end

local function finish(pc, now)
  local cycles = math.floor((now - case.began) * CLOCK_HZ + 0.5)
  file:write(count == 1 and "[" or ",", string.format(
    '{"name":"%02X %d","initial":{%s,"ram":[%s]},"final":{%s,"ram":[%s]},"cycles":[%s],"further":%d}\n',
    case.opcode, count, case.registers, pairs_of(case.before), registers(pc), pairs_of(case.after),
    string.rep('[null,null,""]', cycles, ","), case.further))
  if count < CASES then return end
  file:write("]\n")
  file:close()
  os.exit(0)
end

local function begin(pc, now)
  state.A.value, state.B.value, state.CC.value = byte(), byte(), math.random(0xc0, 0xff)
  state.X.value, state.S.value = byte() << 8 | byte(), byte() << 8 | byte()
  local opcode = count % 256 == WAI and NOP or count % 256
  count = count + 1
  case = { began = now, opcode = opcode, registers = registers(pc), further = 0,
           before = { [pc] = opcode }, after = { [pc] = opcode } }
end

-- MAME adds an instruction's cycles once it is done, so a read at a new time is the fetch of the next.
taps = {
  space:install_read_tap(0, 0xffff, "read", function(address)
    local now = manager.machine.time:as_double()
    if not case or now > case.began then
      if case then finish(address, now) end
      begin(address, now)
    elseif not case.after[address] then
      case.further = RUNS_ONE_MORE[case.opcode] and 1 or 0
      case.before[address] = case.further == 1 and NOP or byte()
      case.after[address] = case.before[address]
    end
    return case.after[address]
  end),
  space:install_write_tap(0, 0xffff, "write", function(address, value)
    case.after[address] = value
    if address < OWN_REGISTERS_END then return 0 end -- keeps the timer from interrupting
  end) }
